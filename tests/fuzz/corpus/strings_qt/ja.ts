<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ja_JP">
<context>
  <name>Title</name>
  <message>
    <location filename="title.cpp" line="8"/>
    <source>menu</source>
    <comment>注</comment>
    <translatorcomment>釈</translatorcomment>
    <translation>始<byte value="x516b"/></translation>
  </message>
  <message><source>未</source><translation type="unfinished"></translation></message>
  <message><source>源</source><translation type="unfinished">案</translation></message>
  <message><source>廃</source><translation type="vanished">止</translation></message>
</context>
<context>
  <name>Shop</name>
  <message id="coins" numerus="yes">
    <source>元</source>
    <translation><numerusform>枚</numerusform></translation>
  </message>
  <message numerus="yes">
    <source>複</source>
    <translation><numerusform></numerusform><numerusform>個</numerusform></translation>
  </message>
</context>
</TS>
