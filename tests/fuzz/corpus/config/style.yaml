fonts: a.ttf
size: 16
features: [tnum]
padding: [1, 2, 3, 4]
style:
  fill: {gradient: ["#fff", {at: 0.5, color: "#ff000080"}, "#000"], span: line}
  outline: {width: 1.5, join: square}
  shadow: {offset: [1, -1], blur: 2}
images: [{file: a.png, char: U+E000, offset: [0, 2], advance: 9}, "d_{char}.png"]
packing: {algorithm: maxrects, heuristic: baf, rotate: true}
output: {formats: [text, frames]}
