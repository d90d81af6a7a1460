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

  # The language picker shows each language's own name, from every column.
  - name: languages
    size: 24
    chars: [{file: locale/menu.csv, keys: LANGUAGE_NAME}]
