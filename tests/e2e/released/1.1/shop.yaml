# Stored with version 1.1, with what it baked from this. Never change these files.
version: 1
size: 16
locales:
  ar:
    fonts: [fonts/NotoSansArabic-Regular.ttf, fonts/NotoSans-Regular.ttf]
    output: {preview: true}
  hi: {fonts: [fonts/NotoSansDevanagari-Regular.ttf, fonts/NotoSans-Regular.ttf]}
  th: {fonts: [fonts/NotoSansThai-Regular.ttf, fonts/NotoSans-Regular.ttf]}
chars: [{text: Al}, {file: shop.csv}]
strings:
  shape: needed
  markup: ["<>"]
  placeholders: ["{}"]
  samples: {"{name}": Al}
  break_lines: true
  boxes: [{keys: "button.*", width: 60}, {width: 64, lines: 3}]
texture: {min: 128}
packing: {stable: true}
output: {dir: baked}
