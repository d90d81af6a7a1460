### 注
-game = 遊
menu = 始 { -game } { $name }
    続
    .title = 題 {"{"}{ "\u516B\U020BB7" }

# 釈
coins =
    { NUMBER($count) ->
        [one] 一
       *[other] { $kind ->
           *[gold] 金
        }多
    }枚
