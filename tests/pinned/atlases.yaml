# Atlases whose every pixel and descriptor byte is recorded in hashes.json.
# tests/support/pinned.py puts the fonts and images beside this file.
fonts: [NotoSans-Regular.ttf]
size: 24
chars: [ascii, U+00C0-U+00FF]

atlases:
  # Sizes, hinting and metrics
  - {name: plain, chars: [latin-1], output: {formats: [text, xml, binary, json]}}
  - {name: size-7, size: 7}
  - {name: size-13, size: 13, chars: [latin-1, "block:Cyrillic", "script:Greek"]}
  - {name: size-37, size: 37, hinting: none}
  - {name: size-211, size: 211, chars: [{text: "Qg@&ß"}]}
  - {name: cell, size: 29, size_mode: cell}
  - {name: hinting-full, size: 17, hinting: full}
  - {name: hinting-none, size: 17, hinting: none}
  - {name: one-bit, size: 15, antialias: false}
  - {name: gamma-thick, gamma: 2.2}
  - {name: gamma-thin, size: 19, gamma: 0.45}
  - {name: metrics, metrics: win, letter_spacing: 2, line_height: 40, kerning: false}
  - {name: features, features: [smcp, tnum]}
  - {name: synthetic, fonts: [{file: NotoSans-Regular.ttf, bold: true, italic: true}]}
  - {name: aliases, aliases: {U+FF21: A, U+3000: U+0020}, exclude: [x-z]}
  - {name: fitted, fit: [8, 64], texture: {max: 256}}

  # Japanese and Chinese
  - &cjk
    name: japanese
    fonts: [NotoSansCJKjp-Subset.otf]
    chars: [hiragana, U+4E00-U+4FFF, {text: "骨直海、。「」𠮷"}]
    language: ja
  - {<<: *cjk, name: chinese, size: 21, language: zh-Hans}
  - {<<: *cjk, name: proportional, size: 33, features: [palt], hinting: full}
  - {<<: *cjk, name: joyo, size: 18, chars: [joyo], texture: {max: 512}}
  - name: chain
    fonts: [NotoSans-Regular.ttf, {file: NotoSansCJKjp-Subset.otf, scale: 0.9, shift_y: 1}]
    chars: [ascii, katakana, {text: "…—“”"}]
    language: ja

  # Variable, pixel and color fonts
  - {name: variable, fonts: [Inter.var.ttf]}
  - {name: variable-black, size: 31, fonts: [{file: Inter.var.ttf, axes: {wght: 873, slnt: -7}}]}
  - {name: variable-thin, hinting: full, fonts: [{file: Inter.var.ttf, axes: {wght: 140}}]}
  - &dots
    name: pixel
    fonts: [DotGothic16-Subset.ttf]
    size: 16
    chars: [all]
    antialias: false
  - {<<: *dots, name: pixel-double, size: 32}
  - {<<: *dots, name: pixel-smooth, antialias: true}
  - <<: *dots
    name: pixel-styled
    style: {outline: {width: 1, join: square}, shadow: {offset: [1, 2]}}
  - &emoji
    name: emoji
    fonts: [NotoSans-Regular.ttf, NotoColorEmoji-Subset.ttf]
    chars: [a-f, {text: "⭐🔥😀"}]
  - {<<: *emoji, name: emoji-large, size: 131}
  - {<<: *emoji, name: emoji-styled, size: 45, style: {outline: {width: 2.5}, shadow: {blur: 3}}}
  - {name: color-layers, fonts: [layers.ttf], size: 27, chars: [A-B]}

  # Styles
  - {name: fill, style: {fill: "#ffd040c0"}}
  - {name: gradient, size: 35, style: {fill: {gradient: ["#fff6c0", "#f0a010", "#802000"]}}}
  - name: gradient-line
    style: {fill: {gradient: [{at: 0.2, color: "#0ff"}, {at: 0.7, color: "#ff00ff88"}], span: line}}
  - {name: outline, style: {outline: {width: 2}}}
  - {name: outline-thin, size: 41, style: {outline: {width: 0.6, color: "#204080"}}}
  - {name: outline-square, style: {outline: {width: 3.25, join: square}}}
  - {name: hollow, size: 39, style: {fill: "#00000000", outline: {width: 1.5, color: "#fff"}}}
  - {name: shadow, style: {shadow: {offset: [2, -3], color: "#00000080"}}}
  - {name: glow, style: {shadow: {blur: 6.5, color: "#40c0ff"}}}
  - {name: one-bit-styled, antialias: false, style: {outline: {width: 2}, shadow: {blur: 2}}}
  - {<<: *cjk, name: japanese-styled, style: {outline: {width: 2}, shadow: {offset: [1, 2], blur: 2}}}
  - name: variable-styled
    fonts: [{file: Inter.var.ttf, axes: {wght: 700}}]
    gamma: 1.4
    style: {fill: {gradient: ["#fff", "#88f"]}, outline: {width: 2}}

  # Layers and scales
  - &layered
    name: layered
    chars: [{text: "AQg8&%i"}]
    style:
      fill: {gradient: ["#fff6c0", {at: 0.5, color: "#f00"}, {at: 0.5, color: "#f0a01080"}], angle: 20}
      bevel: {width: 2, angle: 300}
      inner_shadow: {offset: [1, 2], blur: 0.5}
      outline: [{width: 2, color: "#401800"}, {width: 3, color: {gradient: ["#fff", "#a0c0ff"]}}]
      depth: {offset: [-2, 5], color: {image: icon_U+E002.png}}
      shadow: [{blur: 8, spread: 1.5, color: "#ffc00080"}, {offset: [3, 8], blur: 2}]
  - {<<: [*layered, *cjk], name: layered-japanese, size: 40, chars: [{text: 鬱永あ}]}
  - {<<: *layered, name: layered-one-bit, antialias: false}
  - {<<: [*layered, *emoji], name: layered-emoji, size: 45, chars: [{text: "⭐🔥"}]}
  - <<: *layered
    name: layered-scaled
    scales: [0.75, 3]
    images: [{file: icon_U+E000.png, char: x, height: 1.1em}, {file: icon_U+E001.png, char: y}]
  - name: layered-inside
    fonts: [{file: Inter.var.ttf, axes: {wght: 800}}]
    chars: [{text: "4tR&"}]
    style: {outline: [{inside: true}, {join: square}, {width: 0.6, color: "#f00"}], bevel: {}}
  - {name: side-only, chars: [{text: "4tR&"}], gamma: 0.7, style: {depth: {offset: [3, 1]}}}

  # Distance fields
  - name: field-icons
    mode: mtsdf
    chars: [a]
    images: [{file: "icon_{char}.png", height: 7, field: true}]
  - {name: sdf, size: 32, mode: sdf, output: {formats: json}}
  - {name: sdf-wide, size: 23, mode: sdf, distance_range: 11.5, texture: {pixels: gray}}
  - {name: msdf, size: 32, mode: msdf, output: {formats: xml}}
  - {name: mtsdf, size: 43, mode: mtsdf, distance_range: 6, chars: [ascii]}
  - {<<: *cjk, name: japanese-sdf, mode: sdf}
  - {<<: *cjk, name: japanese-msdf, size: 30, mode: msdf}
  - {name: variable-msdf, mode: msdf, fonts: [{file: Inter.var.ttf, axes: {wght: 900}}]}
  - {<<: *dots, name: pixel-msdf, mode: msdf, antialias: true}

  # Packers and pages
  - {name: anchor-area, packing: {order: area}}
  - {name: maxrects, packing: {algorithm: maxrects}}
  - {name: maxrects-bssf, packing: {algorithm: maxrects, heuristic: bssf, order: perimeter}}
  - {name: maxrects-baf, packing: {algorithm: maxrects, heuristic: baf}, texture: {max: 128}}
  - {name: spaces, packing: {algorithm: spaces, discard_step: 4}, texture: {power_of_two: false}}
  - {name: best, packing: {algorithm: best}, texture: {power_of_two: false}}
  - {name: stable, packing: {stable: true, order: width}, texture: {square: true}}
  - {name: margins, padding: [1, 2, 3, 4], spacing: [3, 0], extrude: 2, align: 4}
  - {name: unequal-pages, size: 30, texture: {max: [256, 128], equal_pages: false}}

  # Pixel formats
  - {name: indexed, texture: {pixels: indexed}}
  - {name: indexed-best, texture: {pixels: indexed, compression: best}}
  - {name: gray, texture: {pixels: gray}}
  - {name: gray-alpha, texture: {pixels: gray-alpha}, style: {outline: {width: 1}}}
  - {name: premultiplied, texture: {premultiply: true}, style: {fill: "#80ff80", shadow: {blur: 2}}}
  - {name: channels, texture: {channel_packing: true, max: 128}}

  # Page files, blocks and mipmaps
  - {name: tga-gray, texture: {format: tga, pixels: gray}}
  - {name: tga-runs, texture: {format: tga, compression: best}, style: {outline: {width: 1}}}
  - {name: dds-mipmaps, texture: {format: dds, mipmaps: 2, power_of_two: false}, style: {shadow: {blur: 2}}}
  - name: dds-bc3
    texture: {format: dds, blocks: bc3, mipmaps: 1}
    style: {fill: {gradient: ["#ffe080", "#ff6020"]}, outline: {width: 2, color: "#208040"}}
    images: [{file: "icon_{char}.png"}]
  - {name: dds-bc3-premultiplied, texture: {format: dds, blocks: bc3, premultiply: true}}
  - {name: dds-bc4, mode: sdf, texture: {format: dds, blocks: bc4}}
  - {name: ktx2-etc2, texture: {format: ktx2, blocks: etc2, max: 128}}
  - {name: ktx2-eac, mode: sdf, texture: {format: ktx2, blocks: eac, mipmaps: 3}}
  - {name: ktx2-rgb, mode: msdf, texture: {format: ktx2, pixels: rgb, mipmaps: 1}}
  - {name: rgb, mode: msdf, texture: {pixels: rgb}}
  - {name: 16-levels, texture: {pixels: indexed, colors: 16}}
  - name: 40-colors
    texture: {pixels: indexed, colors: 40}
    style: {fill: {gradient: ["#ffe080", "#ff6020"]}, outline: {width: 2}, shadow: {blur: 2}}

  # Images and engines
  - name: icons
    images: [{file: "icon_{char}.png", offset: [1, 2]}]
    output: {formats: [text, frames]}
  - name: sprites
    fonts: null
    size: null
    chars: null
    images: ["icon_*.png"]
    extrude: 1
    packing: {algorithm: best, rotate: true}
    output: {formats: frames}
  - {name: engines, padding: 1, output: {engine: [love, pixi, three]}}
