# Stored with version 1.1, with what it baked from this. Never change these files.
version: 1
fonts: [fonts/NotoSans-Regular.ttf]
size: 16
chars: [{text: AVTo}]
output: {dir: baked}
atlases:
  - {name: dds, texture: {format: dds}}
  - {name: dds-bc3, texture: {format: dds, blocks: bc3, mipmaps: 1}}
  - {name: dds-bc4, texture: {format: dds, blocks: bc4}}
  - {name: ktx2, texture: {format: ktx2, pixels: gray-alpha, mipmaps: 1}}
  - {name: ktx2-etc2, texture: {format: ktx2, blocks: etc2}}
  - {name: ktx2-eac, texture: {format: ktx2, blocks: eac}}
  - {name: tga, texture: {format: tga, compression: best}}
  - {name: colors, texture: {pixels: indexed, colors: 16}}
  - {name: by-use, extra_chars: {file: shop.csv, column: key}, texture: {max: 32}, packing: {by_use: true}}
  - name: field
    mode: msdf
    images: [{file: coin.png, char: U+E000, height: 12, field: true}]
    texture: {pixels: rgb}
    output: {formats: [text, msdf-atlas], endings: {msdf-atlas: .msdf.json}}
