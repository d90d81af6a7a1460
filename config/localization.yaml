# One atlas for each locale and size, with exactly the characters that its translation needs.
#   glyphkiln build config/localization.yaml
#   glyphkiln chars config/localization.yaml --only 'dialog-ja-*'
# The first font that has a character draws it.
fonts:
  - ../fonts/NotoSans-Regular.ttf
  - ../fonts/NotoSansCJKjp-Subset.otf
atlases:
  - name: "dialog-{locale}-{size}"
    size: [24, 32]
    # Each tag selects its regional forms, its column of menu.csv and its folder.
    locales:
      en: {}
      ja: {extra_chars: [hiragana, katakana]} # for names that players type
      zh-Hans: {id: zh_CN}
    chars:
      - ascii
      - {file: locale/menu.csv}
      - {file: "locale/{locale}/*.po"}
    # A translation that does not fit gives a warning. The copies in config/out/strings have line
    # breaks in the dialogue, for an engine that wraps only at spaces.
    strings:
      samples: {"%d": "9999"}
      boxes:
        - {keys: ["MENU_*", LANGUAGE_NAME], size: 32, width: 260}
        - {size: 24, width: 280, lines: 2}
      break_lines: true

  # The language picker shows each language's own name, from every column.
  - name: languages
    size: 24
    chars: [{file: locale/menu.csv, keys: LANGUAGE_NAME}]
