<?xml version="1.0"?>
<font><info face="a&amp;&#10;b" padding="0,0,0,0"/><common lineHeight="9" base="7" pages="1"/>
<pages><page id="0" file="p.png"/></pages><distanceField fieldType="msdf" distanceRange="2.5"/>
<chars count="1"><char id="65" x="1" y="2" width="3" height="4" xoffset="-5" yoffset="6" xadvance="7" page="0" chnl="15"/></chars>
<kernings count="1"><kerning first="65" second="65" amount="-1"/></kernings></font>
