<?xml version="1.0"?>
<font>
  <info face="Noto Sans" size="16" bold="0" italic="0" charset="" unicode="1" stretchH="100" smooth="1" aa="1" padding="0,0,0,0" spacing="1,1" outline="0"/>
  <common lineHeight="22" base="17" scaleW="128" scaleH="64" pages="1" packed="0" alphaChnl="0" redChnl="0" greenChnl="0" blueChnl="0"/>
  <pages>
    <page id="0" file="ui_0.png"/>
  </pages>
  <chars count="19">
    <char id="0" x="70" y="17" width="9" height="12" xoffset="0" yoffset="5" xadvance="9" page="0" chnl="15"/>
    <char id="32" x="0" y="0" width="0" height="0" xoffset="0" yoffset="0" xadvance="4" page="0" chnl="15"/>
    <char id="65" x="47" y="17" width="11" height="12" xoffset="0" yoffset="5" xadvance="10" page="0" chnl="15"/>
    <char id="79" x="115" y="14" width="12" height="12" xoffset="0" yoffset="5" xadvance="12" page="0" chnl="15"/>
    <char id="84" x="70" y="17" width="9" height="12" xoffset="0" yoffset="5" xadvance="9" page="0" chnl="15"/>
    <char id="86" x="59" y="17" width="10" height="12" xoffset="0" yoffset="5" xadvance="10" page="0" chnl="15"/>
    <char id="97" x="100" y="17" width="8" height="9" xoffset="0" yoffset="8" xadvance="9" page="0" chnl="15"/>
    <char id="111" x="80" y="17" width="9" height="9" xoffset="0" yoffset="8" xadvance="10" page="0" chnl="15"/>
    <char id="118" x="90" y="17" width="9" height="9" xoffset="0" yoffset="8" xadvance="8" page="0" chnl="15"/>
    <char id="20102" x="17" y="17" width="14" height="15" xoffset="1" yoffset="4" xadvance="16" page="0" chnl="15"/>
    <char id="21033" x="68" y="0" width="15" height="16" xoffset="0" yoffset="3" xadvance="16" page="0" chnl="15"/>
    <char id="21091" x="84" y="0" width="15" height="16" xoffset="0" yoffset="3" xadvance="16" page="0" chnl="15"/>
    <char id="21213" x="0" y="0" width="16" height="17" xoffset="0" yoffset="3" xadvance="16" page="0" chnl="15"/>
    <char id="22238" x="32" y="17" width="14" height="15" xoffset="1" yoffset="4" xadvance="16" page="0" chnl="15"/>
    <char id="22987" x="17" y="0" width="16" height="16" xoffset="0" yoffset="3" xadvance="16" page="0" chnl="15"/>
    <char id="24489" x="34" y="0" width="16" height="16" xoffset="0" yoffset="3" xadvance="16" page="0" chnl="15"/>
    <char id="32066" x="51" y="0" width="16" height="16" xoffset="0" yoffset="3" xadvance="16" page="0" chnl="15"/>
    <char id="38283" x="100" y="0" width="14" height="16" xoffset="1" yoffset="4" xadvance="16" page="0" chnl="15"/>
    <char id="57344" x="115" y="0" width="8" height="13" xoffset="1" yoffset="3" xadvance="11" page="0" chnl="15"/>
  </chars>
  <kernings count="6">
    <kerning first="65" second="84" amount="-1"/>
    <kerning first="65" second="86" amount="-1"/>
    <kerning first="84" second="65" amount="-1"/>
    <kerning first="84" second="97" amount="-1"/>
    <kerning first="84" second="111" amount="-1"/>
    <kerning first="86" second="65" amount="-1"/>
  </kernings>
</font>
