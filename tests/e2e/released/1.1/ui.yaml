# Stored with version 1.1, with what it baked from this. Never change these files.
version: 1
fonts: [fonts/NotoSans-Regular.ttf, fonts/NotoSansCJKjp-Subset.otf]
size: 16
language: ja
chars:
  - {text: avTo, case: upper}
  - {file: ja.po}
  - {file: ja.mo}
  - {file: items.xlsx, sheet: Items, column: ja}
  - {file: menu.xcstrings, column: ja}
  - {file: Menu_ja.asset, strings: false}
aliases: {U+0000: T}
images: [{file: coin.tga, char: U+E000, height: 1em}]
texture: {min: [128, 64]}
packing: {stable: true}
output: {dir: baked, formats: [text, xml, binary, json, frames]}
