# Arabic, Hindi and Thai for an engine that draws one glyph for each character, from left to right.
#   glyphkiln build config/shaping.yaml
# The game loads config/out/strings/TAG/shop.csv in the place of locale/shop.csv.
# Open config/out/shop-ar.html to see each string beside its original.
name: shop
size: 32
locales:
  ar: {fonts: [../fonts/NotoSansArabic-Regular.ttf, ../fonts/NotoSans-Regular.ttf]}
  hi: {fonts: [../fonts/NotoSansDevanagari-Regular.ttf, ../fonts/NotoSans-Regular.ttf]}
  th: {fonts: [../fonts/NotoSansThai-Regular.ttf, ../fonts/NotoSans-Regular.ttf]}
chars: [ascii, {file: locale/shop.csv}]
strings:
  shape: needed
  markup: ["<>"]
  samples: {"{name}": Alexandria}
  boxes:
    - {keys: "button.*", width: 220}
    - {keys: "dialog.*", width: 480, lines: 3}
output: {preview: true}
