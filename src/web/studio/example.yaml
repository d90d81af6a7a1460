# The glyphkiln command bakes this.
# Edit it here, or use the controls.
fonts:
  - {file: Inter.var.ttf, axes: {wght: 800}}
size: 76
chars: [ascii]
hinting: none
letter_spacing: 6 # room for the outlines
style:
  fill:
    gradient: ["#fff7c2", "#ffd84a", "#e08a0c"]
  bevel: {width: 2.5, shade: "#6b2c00c0"}
  outline: {width: 2.5, color: "#3a1600"}
  depth: {offset: [0, 4], color: "#5a2a06"}
  shadow: {offset: [0, 3], blur: 4, color: "#000000a0"}
