# Stored with version 1.0, with what it baked from this. Never change these files.
version: 1
fonts: [fonts/NotoSans-Regular.ttf, fonts/NotoSansCJKjp-Subset.otf]
size: 16
language: ja
chars: [{text: AVTo}, {file: ja.po}]
images: [{file: coin.png, char: U+E000}]
padding: 1
texture: {min: 64}
packing: {stable: true}
output: {dir: baked, formats: [text, xml, binary, json, frames]}
