# Fills, outlines and shadows, baked into the pages: the game draws these like any bitmap font.
#   glyphkiln build config/styled.yaml
fonts: [../fonts/NotoSans-Regular.ttf, ../fonts/NotoSansCJKjp-Subset.otf]
size: 48
chars: [ascii, {text: 勝利の回復}]

atlases:
  # Subtitles that read on any background. An outline is black unless it has a colour.
  - name: outlined
    style:
      outline: {width: 2.5}

  # A title. The gradient runs from cap height to baseline, the same in every glyph.
  - name: gold
    letter_spacing: 3 # a style leaves the advances alone, so make room for it
    style:
      fill: {gradient: ["#fffbd0", {at: 0.55, color: "#ffc21a"}, "#e2620c"]}
      outline: {width: 2, color: "#4a1c00", join: square}
      shadow: {offset: [2, 3], blur: 2, color: "#000000a0"}

  # The outline is a ring around the fill, so a clear fill gives hollow letters.
  - name: hollow
    letter_spacing: 2
    style:
      fill: "#00000000"
      outline: {width: 1.25, color: "#ffffff"}
