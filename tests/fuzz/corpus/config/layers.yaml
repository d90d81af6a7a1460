fonts: [a.ttf]
size: 9
scales: [1, 1.5]
style:
  fill: {image: "t{scale}.png"}
  bevel: {}
  inner_shadow: {blur: 1}
  outline: [{inside: true}, {color: {gradient: ["#fff", "#000"], angle: 9}}]
  depth: {offset: [1, 2]}
  shadow: [{spread: 1}, {}]
images: [{file: a.png, char: a, height: 1.1em, field: false}]
