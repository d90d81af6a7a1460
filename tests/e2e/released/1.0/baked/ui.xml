<?xml version="1.0"?>
<font>
  <info face="Noto Sans" size="16" bold="0" italic="0" charset="" unicode="1" stretchH="100" smooth="1" aa="1" padding="1,1,1,1" spacing="1,1" outline="0"/>
  <common lineHeight="22" base="17" scaleW="64" scaleH="64" pages="1" packed="0" alphaChnl="0" redChnl="0" greenChnl="0" blueChnl="0"/>
  <pages>
    <page id="0" file="ui_0.png"/>
  </pages>
  <chars count="8">
    <char id="32" x="0" y="0" width="0" height="0" xoffset="0" yoffset="0" xadvance="4" page="0" chnl="15"/>
    <char id="65" x="36" y="0" width="13" height="14" xoffset="-1" yoffset="4" xadvance="10" page="0" chnl="15"/>
    <char id="84" x="36" y="15" width="11" height="14" xoffset="-1" yoffset="4" xadvance="9" page="0" chnl="15"/>
    <char id="86" x="50" y="0" width="12" height="14" xoffset="-1" yoffset="4" xadvance="10" page="0" chnl="15"/>
    <char id="111" x="48" y="15" width="11" height="11" xoffset="-1" yoffset="7" xadvance="10" page="0" chnl="15"/>
    <char id="22987" x="0" y="0" width="18" height="18" xoffset="-1" yoffset="2" xadvance="16" page="0" chnl="15"/>
    <char id="38283" x="19" y="0" width="16" height="18" xoffset="0" yoffset="3" xadvance="16" page="0" chnl="15"/>
    <char id="57344" x="0" y="19" width="7" height="11" xoffset="1" yoffset="5" xadvance="10" page="0" chnl="15"/>
  </chars>
  <kernings count="5">
    <kerning first="65" second="84" amount="-1"/>
    <kerning first="65" second="86" amount="-1"/>
    <kerning first="84" second="65" amount="-1"/>
    <kerning first="84" second="111" amount="-1"/>
    <kerning first="86" second="65" amount="-1"/>
  </kernings>
</font>
