//! Where the position of an EPD line ends, and what follows it.

use kachel::Variant::{self, Chess, Schachen, SlidingGap};
use kachel::internals::record::Epd;

fn parse(line: &str, variant: Variant) -> String {
    let Epd { position, operations, .. } = Epd::parse(line, variant).unwrap();
    operations
        .iter()
        .fold(position, |text, (opcode, operands)| format!("{text}|{opcode}={operands}"))
}

#[test]
fn positions_and_operations_are_told_apart() {
    for (variant, line, expected) in [
        (Chess, "rows w KQ -", "rows w KQ -"),
        (Chess, " rows\tw KQ - 3 9;D1 20 ; D2\t400 # fast", "rows w KQ - 3 9|D1=20|D2=400"),
        (Chess, "rows w ;D1 5", "rows w|D1=5"),
        (Chess, "rows w - - bm Qh7# Ne4; id \"a; #b\";", "rows w - -|bm=Qh7# Ne4|id=a; #b"),
        (Chess, "rows w - - fmvn 12; hmvc 4;", "rows w - - 4 12|fmvn=12|hmvc=4"),
        (Chess, "rows w - - 1 2 hmvc 4;", "rows w - - 1 2|hmvc=4"),
        (Chess, "rows w q - - bm Rh8+; id \"one\";", "rows w q -|bm=Rh8+|id=one"),
        (Chess, "rows w - - bm #3; id # 1; ce 5 #2", "rows w - -|bm=#3|id=# 1|ce=5"),
        (Chess, "rows w - - bm Ra8 + Rb1 !; am Ra7+- #;", "rows w - -|bm=Ra8 Rb1|am=Ra7"),
        (Chess, "rows w - - bm f8 = R g8= Q+ h8 =N exd6 e.p.", "rows w - -|bm=f8R g8Q+ h8N exd6"),
        (Chess, "rows w - - bm Ra8+ dm 1 id \"a\" c0 \"b\"", "rows w - -|bm=Ra8+|dm=1|id=a|c0=b"),
        (Chess, "rows w - - bm c3 c4; id my bm test", "rows w - -|bm=c3 c4|id=my bm test"),
        (Chess, "rows w - - -1 2", "rows w - - -1 2"),
        (SlidingGap, "rows w h1a3 - 2 2 c2d2 ;D1 7", "rows w h1a3 - 2 2 c2d2|D1=7"),
        (SlidingGap, "rows w - - 2 2 - id x", "rows w - - 2 2 -|id=x"),
        (SlidingGap, "rows w - - 2 2 c2 id x", "rows w - - 2 2 c2|id=x"),
        (SlidingGap, "rows w - - 2 2 c2 \"a note\"", "rows w - - 2 2|c2=a note"),
        (Schachen, "rows w c2 Q/r B/p -/- 0 1 ;D1 66", "rows w c2 Q/r B/p -/- 0 1|D1=66"),
        (Schachen, "rows w c2 Q/r B/p -/- fmvn 3", "rows w c2 Q/r B/p -/- 0 3|fmvn=3"),
    ] {
        assert_eq!(parse(line, variant), expected);
    }
}

#[test]
fn blank_lines_and_comments_are_nothing() {
    assert_eq!([" \t", "# a", "  #"].map(|line| Epd::parse(line, Chess)), [None, None, None]);
}
