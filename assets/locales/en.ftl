## Faults in files

as-is = { $text }
at-line = { $file }:{ $line }: { $cause }
in-file = { $file }: { $cause }
in-body = { $kind } "{ $name }": { $cause }
bad-key = `{ $key }`: { $cause }
bad-syntax = { $cause }, in: { $text }
full-width = "{ $text }" is a full-width or typographic character; type it as plain ASCII
curly-quotes = curly quotes do not mark text; use straight ones (")
decimal-comma = decimals take a point, not a comma (1.5, not 1,5)
bad-encoding = this is not UTF-8 or UTF-16 text (Shift-JIS, perhaps); save it again as UTF-8
unknown-did-you-mean = `{ $word }` is not known; did you mean `{ $likely }`?
unknown-choose = `{ $word }` is not known; the choices are { $choices }
missing-key = `{ $key }` is missing
format-zero = `format` counts from 1
format-newer = this file has format { $format }, which is newer than this oneframe reads (up to { $known }); update oneframe
want-table = must be a table of keys
want-tables = write each one under its own heading with double brackets: [[{ $key }]]
want-text = must be text in quotes
want-number = must be a number
want-number-not-text = must be a number, without quotes
want-finite = must be a finite number, not nan or inf
want-whole = must be a whole number, 0 or more
want-bool = must be true or false
want-list = must be a list in square brackets
want-list-of = must be a list of { $count }, in square brackets
want-positive = must be more than 0
want-comparison = must be a comparison such as `parametric.hits == 0`
wrong-length = needs { $count } values but has { $found } (decimals take a point, not a comma)
too-long = is longer than { $limit } characters
too-large = { $value } is too large
too-small = { $value } is too close to 0; use 0, or at least { $limit }
out-of-range = { $value } is outside the range from { $low } to { $high }
not-negative = cannot be negative
not-zero = cannot be 0
range-order = the range must go from a lower number to a higher one
same-ends = the two ends are the same point, so there is no axis
zero-edge = an edge of length 0 has no direction
parallel-edges = u and w are parallel, so they span no plane
corners-in-line = the three corners lie on one line, so the edges are parallel and span no plane
hull-points = a hull takes from 1 to { $limit } points
crowd-too-tight = must be more than twice the radius, or the spheres would start overlapping
name-empty = cannot be empty
name-taken = another body is already called "{ $name }"
too-many-bodies = that is more than the limit of { $limit } bodies
too-many-ticks = that is more than the limit of { $limit } ticks
lesson-too-large = a lesson can have up to { $steps } steps, with up to { $bodies } bodies in all
no-scene = there is no file or built-in scene called `{ $name }`; `oneframe list` shows the built-ins
no-scene-did-you-mean = there is no file or built-in scene called `{ $name }`; did you mean `{ $likely }`?
cannot-read = cannot read { $file }: { $cause }
cannot-write = cannot write { $file }: { $cause }
cannot-print = cannot write the output: { $cause }
not-replaceable = { $file } is read-only, or is not a plain file
no-folder = the folder { $folder } does not exist
file-too-large = { $file } is larger than the limit of { $limit } MiB

## Faults in meshes

mesh-format = a mesh must be an .obj or .stl file
mesh-empty = it has no triangles
too-many-triangles = that is more than the limit of { $limit } triangles
vertex-short = a vertex needs three coordinates
bad-coordinate = `{ $text }` is not a number between -1e15 and 1e15
bad-statement = `{ $text }` does not start an OBJ line
bad-index = the face names vertex `{ $text }`, but the vertices go from 1 to { $count }
face-corners = a face needs from 3 to { $limit } corners
stl-cut-short = it declares { $declared } triangles but holds { $held }: it is cut short, or is not an STL file
stl-bad-triangle = triangle { $number } has a coordinate that is not a number between -1e15 and 1e15
stl-facet = a facet needs exactly three vertices
stl-unfinished = the file ends before `endsolid`: it is cut short

## Faults in queries

not-json = not JSON: { $cause }
want-object = a question must be a JSON object with an "op"
want-one-shape = must be one shape: its kind, and then its keys
not-convex = a mesh is not convex; use a hull
not-converged = the search did not converge; its best distance was { $distance }
box-inside-out = box { $index } has a minimum above its maximum
too-many-pairs = more than { $limit } pairs overlap, which is the limit
line-too-long = the line is longer than the limit of { $limit } MiB
bad-lines = lines that could not be answered: { $count }
built-without-window = this build has no window; build it with the `gui` feature

## What the simulation reports

cannot-test = { $method } knows only flat walls, so it passes over: { $names }
contact-cap = "{ $name }" reached the cap of { $limit } contacts in tick { $tick }, and waited at the last one
no-hit-within = No hit within { $ticks } ticks
cause-reference = the true answer
cause-agrees = agrees
cause-ignores-the-radius = ignores the radius
cause-beside-the-quad = beside the quad
cause-landed-exactly-on-the-plane = landed exactly on the plane
cause-on-the-border = on the border
cause-parallel = parallel to the wall
cause-tunnelled = tunnelled
cause-wall-not-facing-z = wall not facing z
cause-starts-behind = starts behind the wall
cause-end-of-tick = looks only after the move
cause-not-approaching = touches without approaching
cause-cannot-test = cannot test this shape
