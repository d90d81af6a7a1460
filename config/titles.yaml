# Eight looks for titles and scores. Copy one, and give it your own fonts; heavy ones work best.
#   glyphkiln build config/titles.yaml
# Add `scales: [1, 2, 3]` for each screen density. A style leaves the advances alone, so each look
# makes room for itself with `letter_spacing`.
fonts:
  - {file: ../tests/support/fonts/Inter.var.ttf, axes: {wght: 800}}
  - &japanese {file: ../fonts/NotoSansCJKjp-Subset.otf, bold: true}
size: 72
hinting: none
chars: [ascii, {text: 勝利加速おかしドカン夜の街遺跡会心！}]

atlases:
  - name: gold
    letter_spacing: 7
    style:
      fill: {gradient: ["#fff7c2", "#ffd84a", {at: 0.6, color: "#e08a0c"}, "#ffd35c"], angle: 8}
      bevel: {width: 3, highlight: "#fffff0", shade: "#6b2c00e0"}
      outline:
        - {width: 1.5, color: "#3a1600"}
        - {width: 2, color: {gradient: ["#ffe9a0", "#b06a10"]}}
      depth: {offset: [0, 4], color: "#4a2204"}
      shadow: {offset: [0, 3], blur: 4, color: "#000000a0"}

  - name: chrome
    fonts: &slanted
      - {file: ../tests/support/fonts/Inter.var.ttf, axes: {wght: 900, slnt: -10}}
      - {<<: *japanese, italic: true}
    letter_spacing: 6
    style:
      fill:
        gradient: ["#2f6fd0", {at: 0.52, color: "#f2fbff"}, {at: 0.54, color: "#1b1430"},
                   {at: 0.72, color: "#8a5a78"}, "#ffe6d0"]
      bevel: {width: 2, highlight: "#ffffff", shade: "#0a1030b0"}
      outline:
        - {width: 1, color: "#0a1024"}
        - {width: 1.5, color: {gradient: ["#ffffff", "#7f8fb0", "#e8f0ff"]}}
        - {width: 1, color: "#0a1024"}
      shadow: {offset: [0, 3], blur: 3, color: "#00000090"}

  - name: candy
    letter_spacing: 11
    style:
      fill: {gradient: ["#ffa6d2", "#ff3d96"]}
      bevel: {width: 5, angle: 340, highlight: "#ffffffe8", shade: "#b0005ca0"}
      outline: [{width: 1, color: "#c4146c"}, {width: 3.5, color: "#fff"}, {width: 1.5, color: "#ff8cc4"}]
      depth: {offset: [0, 4], color: "#d8468f"}
      shadow: {offset: [0, 2], blur: 3, color: "#50002860"}

  - name: comic
    fonts: *slanted
    letter_spacing: 9
    style:
      fill: {gradient: ["#fff23c", {at: 0.55, color: "#ffe014"}, {at: 0.55, color: "#ffb400"}, "#ff9a00"], angle: -12}
      inner_shadow: {offset: [2, 2], color: "#ffffffd0"}
      outline: {width: 3, color: "#140a1e", join: square}
      depth: {offset: [5, 5], color: "#e8202c"}
      shadow: {spread: 2, color: "#140a1e"}

  - name: neon
    fonts: [{file: ../tests/support/fonts/Inter.var.ttf, axes: {wght: 300}}, ../fonts/NotoSansCJKjp-Subset.otf]
    letter_spacing: 6
    style:
      fill: "#fff6fe"
      outline: [{width: 1, color: "#ffb0f0", inside: true}, {width: 1.25, color: "#ff2cc8"}]
      shadow: [{blur: 4, spread: 0.5, color: "#ff10b8c0"}, {blur: 16, spread: 3, color: "#a020ff90"}]

  - name: stone
    letter_spacing: 4
    style:
      fill: {image: stone.png}
      bevel: {width: 5, highlight: "#fffaf0b0", shade: "#181410d0"}
      outline: {width: 1, color: "#2a2520"}
      depth: {offset: [2, 5], color: {gradient: ["#5c554b", "#38322b"]}}
      shadow: {offset: [2, 3], blur: 4, color: "#00000098"}

  - name: damage
    fonts: *slanted
    size: 56
    features: [tnum]
    letter_spacing: 5
    style:
      fill: {gradient: ["#ffffff", {at: 0.35, color: "#ffe23c"}, "#ff5a14"]}
      outline: [{width: 2, color: "#8c0a0a"}, {width: 2, color: "#1c0404"}]
      depth: {offset: [0, 2], color: "#1c0404"}
      shadow: {spread: 1, blur: 4, color: "#ff3000b0"}

  # Baked at twice the font's grid, so that a stroke has room for its lit edge.
  - name: pixel
    fonts: [../tests/support/fonts/DotGothic16-Subset.ttf]
    size: 32
    antialias: false
    chars: [ascii, hiragana, {text: 魔王勇者剣}]
    letter_spacing: 4
    style:
      fill: {gradient: ["#fff", {at: 0.3, color: "#fff"}, {at: 0.3, color: "#a8f0ff"}, {at: 0.65, color: "#a8f0ff"}, {at: 0.65, color: "#48b4ff"}, "#48b4ff"]}
      outline: [{width: 1, color: "#2858d8", join: square}, {width: 1, color: "#0c1038", join: square}]
      depth: {offset: [0, 3], color: "#0c1038"}
