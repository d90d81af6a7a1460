# 8,500 glyphs for a Japanese game: ASCII, JIS X 0208, and more kanji from JIS X 0213.
#   glyphkiln build config/japanese.yaml
fonts: [../fonts/NotoSansCJKjp-Subset.otf]
size: 32
# Every character in the file is required: one that the font lacks stops the build.
chars: [{file: ja8500.txt}]
# Pages grow to this size before another opens. These glyphs fill two.
texture: {max: 2048}
