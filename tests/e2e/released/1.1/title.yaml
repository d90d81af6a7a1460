# Stored with version 1.1, with what it baked from this. Never change these files.
version: 1
fonts: [fonts/NotoSans-Regular.ttf]
size: 20
scales: [1, 1.5]
hinting: none
chars: [{text: AVTo}]
images: [{file: coin.png, char: U+E000, height: 0.8em}]
style:
  fill: {gradient: ["#fff7c2", "#e8940e"], angle: 8}
  bevel: {width: 1}
  inner_shadow: {offset: [0, 1]}
  outline: [{width: 0.5, color: "#ffffff", inside: true}, {width: 1, color: {image: coin.png}}]
  depth: {offset: [0, 2], color: "#4a2204"}
  shadow: [{offset: [1, 1]}, {spread: 1, blur: 2, color: "#00000080"}]
output: {dir: baked}
