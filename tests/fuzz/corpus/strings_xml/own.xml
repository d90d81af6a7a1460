<?xml version="1.0"?>
<!DOCTYPE 文 [<!ENTITY game "遊">]>
<文>
  <!-- 注 -->
  <menu>始&#x516B;&game;</menu>
  <line id="一" text="話"><続>終</続></line>
</文>
