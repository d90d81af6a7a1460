# Eight looks for titles and scores. Copy one, and give it your own fonts; heavy ones work best.
#   glyphkiln build config/titles.yaml
# Add `scales: [1, 2, 3]` for each screen density. A style leaves the advances alone, so each look
# makes room for itself with `letter_spacing`.
fonts:
  - &latin {file: ../tests/support/fonts/Inter.var.ttf, axes: {wght: 800}}
  - &japanese {file: ../fonts/NotoSansCJKjp-Subset.otf, bold: true}
size: 72
hinting: none
features: [palt]
chars: [ascii, {text: 勝利加速おかしドカン夜の街遺跡会心}]

atlases:
  - name: title-gold
    letter_spacing: 6
    style:
      fill: {gradient: ["#fff7c2", "#ffd84a", {at: 0.65, color: "#e8940e"}, "#ffd35c"], angle: 8}
      bevel: {width: 3.5, highlight: "#fffff0", shade: "#6b2c00e0"}
      outline:
        - {width: 1.75, color: "#3a1600"}
        - {width: 1.5, color: {gradient: ["#f0c060", "#a05c10"]}}
      depth: {offset: [0, 4], color: "#4a2204"}
      shadow: {offset: [0, 3], blur: 4, color: "#000000a0"}

  - name: title-chrome
    fonts: &slanted [{<<: *latin, axes: {wght: 900, slnt: -10}}, {<<: *japanese, italic: true}]
    letter_spacing: 5
    style:
      fill:
        gradient: ["#2f6fd0", {at: 0.52, color: "#f2fbff"}, {at: 0.54, color: "#1b1430"},
                   {at: 0.72, color: "#8a6a88"}, "#fff0e0"]
      bevel: {width: 2, highlight: "#ffffff", shade: "#0a1030b0"}
      outline:
        - {width: 1, color: "#0a1024"}
        - {width: 1.5, color: {gradient: ["#ffffff", "#7f8fb0", "#e8f0ff"]}}
        - {width: 1, color: "#0a1024"}
      shadow: {offset: [0, 3], blur: 3, color: "#00000090"}

  - name: title-candy
    letter_spacing: 8
    style:
      fill: {gradient: ["#ff8cc6", "#ff2d8e"]}
      bevel: {width: 5, angle: 340, highlight: "#ffffffe0", shade: "#b0005ca0"}
      outline:
        - {width: 1.25, color: "#c4146c"}
        - {width: 3, color: "#ffffff"}
        - {width: 1.25, color: "#f070b0"}
      depth: {offset: [0, 4], color: "#d8468f"}
      shadow: {offset: [0, 2], blur: 3, color: "#50002860"}

  - name: title-comic
    fonts: *slanted
    letter_spacing: 8
    style:
      fill:
        gradient: ["#fff23c", {at: 0.55, color: "#ffe014"}, {at: 0.55, color: "#ffb400"}, "#ff9a00"]
        angle: -12
      inner_shadow: {offset: [2, 2], color: "#ffffffd0"} # a white one is a glint
      outline: {width: 3, color: "#140a1e", join: square}
      depth: {offset: [5, 5], color: "#e8202c"}
      shadow: {spread: 2, color: "#140a1e"} # a line around the letter and its side

  - name: title-neon
    fonts: [{<<: *latin, axes: {wght: 360}}, {<<: *japanese, bold: false}]
    letter_spacing: 6
    style:
      fill: "#fff6fe"
      outline: [{width: 1, color: "#ffa0ec", inside: true}, {width: 1.25, color: "#f010b4"}]
      shadow:
        - {spread: 0.5, blur: 4, color: "#e000a0c0"}
        - {spread: 3, blur: 16, color: "#a020ff90"}

  - name: title-stone
    letter_spacing: 4
    style:
      fill: {image: stone.png} # gray noise that tiles
      bevel: {width: 4, highlight: "#fffaf0d0", shade: "#181410d0"}
      outline: {width: 1, color: "#2a2520"}
      depth: {offset: [2, 5], color: {gradient: ["#6c6458", "#484036"]}}
      shadow: {offset: [2, 3], blur: 4, color: "#00000098"}

  - name: title-damage
    fonts: *slanted
    size: 56
    features: [tnum]
    letter_spacing: 4
    style:
      fill: {gradient: ["#ffffff", {at: 0.35, color: "#ffe23c"}, "#ff5a14"]}
      outline: [{width: 2, color: "#8c0a0a"}, {width: 1.5, color: "#1c0404"}]
      depth: {offset: [0, 2], color: "#1c0404"}
      shadow: {spread: 1, blur: 4, color: "#ff3000b0"}

  # Every layer is whole texels. Draw it at a whole multiple of its size.
  - name: title-pixel
    fonts: [../tests/support/fonts/DotGothic16-Subset.ttf]
    size: 32
    antialias: false
    features: null
    chars: [ascii, hiragana, {text: 魔王勇者剣}]
    letter_spacing: 4
    style:
      fill: {gradient: ["#ffffff", "#b8f4ff", "#58c0ff"]}
      outline:
        - {width: 1, color: {gradient: ["#58b0ff", "#2850d8"]}, join: square}
        - {width: 1, color: "#0c1038", join: square}
      depth: {offset: [0, 3], color: "#28207c"}
      shadow: {offset: [0, 1], color: "#0c1038"}
