## Faults in files

as-is = { $text }
at-line = { $file } の { $line } 行目: { $cause }
in-file = { $file }: { $cause }
in-body = { $kind }「{ $name }」: { $cause }
bad-key = `{ $key }`: { $cause }
bad-syntax = 書式が正しくありません ({ $cause }): { $text }
full-width = 「{ $text }」は全角文字などです。半角で入力してください
curly-quotes = 文字列は半角の " で囲んでください
decimal-comma = 小数点にはコンマではなくピリオドを使います (1,5 ではなく 1.5)
bad-encoding = UTF-8 でも UTF-16 でもありません (Shift-JIS かもしれません)。UTF-8 で保存し直してください
unknown-did-you-mean = `{ $word }` は使えません。`{ $likely }` の誤りではありませんか？
unknown-choose = `{ $word }` は使えません。使えるのは { $choices } です
missing-key = `{ $key }` がありません
format-zero = `format` は 1 以上です
format-newer = このファイルの形式 { $format } は、この oneframe が読める形式 ({ $known } まで) より新しいものです。oneframe を更新してください
want-table = キーを並べたテーブルにしてください
want-tables = 1 つずつ、二重の角かっこの見出し [[{ $key }]] の下に書いてください
want-text = 引用符で囲んだ文字列にしてください
want-number = 数値にしてください
want-number-not-text = 引用符を付けずに数値で書いてください
want-finite = nan や inf ではなく、有限の数にしてください
want-whole = 0 以上の整数にしてください
want-bool = true か false にしてください
want-list = 角かっこで囲んだリストにしてください
want-list-of = 要素が { $count } 個のリストを角かっこで書いてください
want-positive = 0 より大きい値にしてください
want-comparison = `parametric.hits == 0` のような比較式にしてください
wrong-length = 値は { $count } 個必要ですが { $found } 個あります (小数点はピリオドです)
too-long = { $limit } 文字を超えています
too-large = { $value } は大きすぎます
too-small = { $value } は 0 に近すぎます。0 か、{ $limit } 以上にしてください
out-of-range = { $value } は範囲外です ({ $low } から { $high } まで)
not-negative = 負の値にはできません
not-zero = 0 にはできません
range-order = 範囲は小さい数から大きい数の順に書いてください
same-ends = 両端が同じ点なので、軸が決まりません
zero-edge = 長さ 0 の辺には向きがありません
parallel-edges = u と w が平行なので、平面が決まりません
corners-in-line = 3 つの頂点が一直線上にあるので、平面が決まりません
hull-points = 凸包の点は 1 個以上 { $limit } 個以下にしてください
crowd-too-tight = 球どうしが重ならないよう、半径の 2 倍より大きくしてください
name-empty = 空にはできません
name-taken = 「{ $name }」という名前はすでに使われています
too-many-bodies = 物体の数が上限の { $limit } 個を超えています
too-many-ticks = ティック数が上限の { $limit } を超えています
lesson-too-large = レッスンの上限は { $steps } ステップ、物体は合計 { $bodies } 個です
no-scene = `{ $name }` というファイルも組み込みシーンもありません。`oneframe list` で一覧を表示できます
no-scene-did-you-mean = `{ $name }` というファイルも組み込みシーンもありません。`{ $likely }` の誤りではありませんか？
cannot-read = { $file } を読み込めません: { $cause }
cannot-write = { $file } に書き込めません: { $cause }
cannot-print = 出力を書き込めません: { $cause }
not-replaceable = { $file } は読み取り専用か、通常のファイルではありません
no-folder = フォルダー { $folder } がありません
file-too-large = { $file } は上限の { $limit } MiB を超えています

## Faults in meshes

mesh-format = メッシュは .obj か .stl のファイルにしてください
mesh-empty = 三角形が 1 つもありません
too-many-triangles = 三角形の数が上限の { $limit } 個を超えています
vertex-short = 頂点には座標が 3 つ必要です
bad-coordinate = `{ $text }` は -1e15 から 1e15 までの数ではありません
bad-statement = `{ $text }` で始まる行は OBJ にはありません
bad-index = 面が頂点 `{ $text }` を指していますが、頂点は 1 から { $count } までです
face-corners = 面の頂点は 3 個以上 { $limit } 個以下にしてください
stl-cut-short = 三角形は { $declared } 個のはずですが { $held } 個しかありません。途中で切れているか、STL ファイルではありません
stl-bad-triangle = { $number } 番目の三角形に、-1e15 から 1e15 までの数ではない座標があります
stl-facet = 1 つの面の頂点はちょうど 3 つです
stl-unfinished = `endsolid` の前でファイルが途切れています

## Faults in queries

not-json = JSON ではありません: { $cause }
want-object = 質問は "op" を持つ JSON オブジェクトにしてください
want-one-shape = 形を 1 つ、種類とそのキーで指定してください
not-convex = メッシュは凸とは限りません。凸包 (hull) を使ってください
not-converged = 探索が収束しませんでした。途中までの距離は { $distance } です
box-inside-out = 箱 { $index } の最小値が最大値を超えています
too-many-pairs = 重なる組が上限の { $limit } 組を超えています
line-too-long = 行が上限の { $limit } MiB を超えています
bad-lines = 答えられなかった行: { $count }
built-without-window = このビルドにはウィンドウがありません。`gui` フィーチャーを付けてビルドしてください

## What the simulation reports

cannot-test = { $method } は平らな壁しか扱えないため、次の形を無視します: { $names }
contact-cap = 「{ $name }」はティック { $tick } で接触回数の上限 { $limit } に達し、最後の接触点で待機しました
no-hit-within = { $ticks } ティック以内には衝突しません
cause-reference = 正しい答え
cause-agrees = 一致
cause-ignores-the-radius = 半径を無視
cause-beside-the-quad = 壁の外側で反応
cause-landed-exactly-on-the-plane = 平面にちょうど着地
cause-on-the-border = 壁の境界線上
cause-parallel = 壁と平行
cause-tunnelled = すり抜け
cause-wall-not-facing-z = 壁が z を向いていない
cause-starts-behind = 壁の裏から出発
cause-end-of-tick = 移動後しか見ない
cause-not-approaching = 接するが近づいていない
cause-cannot-test = この形は判定できない
