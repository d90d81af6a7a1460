# A glow is a blurred shadow with no offset.
#   glyphkiln build config/glow.yaml
fonts: [../fonts/NotoSans-Regular.ttf, ../fonts/NotoSansCJKjp-Subset.otf]
size: 48
chars: [ascii, {text: 勝利の回復}]
style:
  fill: "#f0ffff"
  # The shadow is cast by the outline too, so a thin one in its colour makes the glow stronger.
  outline: {width: 1.5, color: "#00c8ff"}
  shadow: {blur: 9, color: "#00c8ff"}
