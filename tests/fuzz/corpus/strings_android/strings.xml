<?xml version="1.0" encoding="utf-8"?>
<resources xmlns:xliff="urn:oasis:names:tc:xliff:document:1.2">
  <!-- 注 -->
  <string name="menu">"始" <b>続</b>\n\u516B\'&amp;<xliff:g example="例">名</xliff:g></string>
  <string name="same">@string/menu</string>
  <string name="raw"><![CDATA[生]]></string>
  <string-array name="days"><item>月</item><item>火</item></string-array>
  <plurals name="coins"><item quantity="other">枚</item></plurals>
  <color name="ink">#123</color>
  <style name="bold"><item name="font">体</item></style>
</resources>
