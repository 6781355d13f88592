# Draws an array of load.sh's reports as SVG: the CPU for each update, against rooms.
def x: 60 + 2.1 * .;
def y: 230 - 24 * .;
def text($x; $y; $anchor): "<text x='\($x)' y='\($y)' text-anchor='\($anchor)'>\(.)</text>";

"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 620 280' font-family='sans-serif' font-size='13' fill='#333'>",
"<rect width='620' height='280' fill='#fff'/>",
("Server CPU for each update, in µs" | text(60; 22; "start")),
("Arena rooms of four players" | text(320; 270; "middle")),
(range(0; 9; 2) | y as $y | "<path d='M60 \($y)H600' stroke='#ddd'/>", text(50; $y + 4; "end")),
"<polyline fill='none' stroke='#2a6fdb' stroke-width='2' points='\(map("\(.players / 4 | x),\(.us_per_update | y)") | join(" "))'/>",
(.[] | (.players / 4 | x) as $x | (.us_per_update | y) as $y
    | "<circle cx='\($x)' cy='\($y)' r='4' fill='#2a6fdb'/>",
      (.us_per_update | text($x; $y - 10; "middle")),
      (.players / 4 | text($x; 248; "middle"))),
"</svg>"
