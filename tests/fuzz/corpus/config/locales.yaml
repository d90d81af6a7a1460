version: 1
texture: {max: [2048, 1024], min: 64, max_pages: 4, pixels: indexed, compression: best}
output: {dir: "out/{locale}", engine: [godot4, pixi], formats: json, preview: yes}
locales: {ja: {extra_chars: [joyo]}, zh-Hans: {id: zh_CN}}
aliases: {U+FF5E: 〜, a: b, b: c}
atlases:
  - &dialog
    name: "dialog-{locale}-{size}"
    size: [24, 32]
    fonts: [{file: a.ttf, axes: {wght: 500}, chars: ascii, scale: 1.5}, "{locale}.ttc"]
    chars: [ascii, {file: "{locale}/*.csv", column: [ja, 2], keys: "a.*", missing: warn}]
  - {<<: *dialog, name: b, size: null, fit: [8, 20], locales: {ja: null}, aliases: {a: null}}
