# 注
鍵: &first 始
menu:
  items: ['続', "\u516B\U00020BB7"]
  none: null
  again: *first
  long: |  # 釈
    長
    文
---
quit: 終
