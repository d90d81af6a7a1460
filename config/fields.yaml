# Distance fields: bake once at a small size, and draw at any size with a shader.
#   glyphkiln build config/fields.yaml
# docs/styles.md has the shaders.
fonts: [../fonts/NotoSans-Regular.ttf, ../fonts/NotoSansCJKjp-Subset.otf]
size: 32
chars: [ascii, {text: 勝利の回復}]
# XML and JSON descriptors record the kind of field and its range. Text ones cannot.
output: {formats: [text, json]}

atlases:
  # One channel: small and quick, with rounded corners when enlarged.
  - {name: sdf, mode: sdf}
  # Three channels keep corners sharp.
  - {name: msdf, mode: msdf}
  # Both at once. The range is wider, so a shader's outline or glow can reach 4 texels.
  - {name: mtsdf, mode: mtsdf, distance_range: 8}
