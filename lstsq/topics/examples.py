"""The gallery: one small problem for each thing worth noticing, as A and b in link form.

The numbers of `line_fit` and `dependent` are from Margalit and Rabinoff, `four_rows` from Strang, `groups` from Lay,
and the life-span problems from Jaegul Choo's course.
"""

EXAMPLES = {
    "plane": ("2,0;0,2;1,1", "2,0,7"),
    "line_fit": ("1,0;1,1;1,2", "6,0,0"),
    "flat": ("3;1", "1,4"),
    "line": ("2;1;2", "4,5,1"),
    "solvable": ("1,0;0,1;1,1", "2,1,3"),
    "perpendicular": ("2,0;0,2;1,1", "-1,-1,2"),
    "dependent": ("1,0,1;1,1,-1;1,2,-3", "6,0,0"),
    "four_rows": ("1,0;1,1;1,3;1,4", "0,8,8,20"),
    "groups": ("1,1,0,0;1,1,0,0;1,0,1,0;1,0,1,0;1,0,0,1;1,0,0,1", "-3,-1,0,2,5,1"),
    "wide": ("1,2,-1;2,1,1", "4,5"),
    "zero": ("0,0;0,0;0,0", "1,2,2"),
    "life_three": ("60,5.5,1;65,5.0,0;55,6.0,1", "66,74,78"),
    "life_four": ("60,5.5,1;65,5.0,0;55,6.0,1;50,5.0,1", "66,74,78,72"),
    "life_repeated": ("60,5.5,1,1;65,5.0,0,0;55,6.0,1,1", "66,74,78"),
}

DEFAULT = EXAMPLES["plane"]
