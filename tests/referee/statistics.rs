//! Elo, its interval and the SPRT ratio, against fastchess.

use kachel::internals::referee::{Pentanomial, Sprt};

/// Pairs, hypotheses, and the Elo, error and ratio that `EloPentanomial` and the logistic `SPRT`
/// of fastchess 1.8.2 give for them.
const FASTCHESS: [([u32; 5], [f64; 2], [f64; 3]); 9] = [
    ([5, 20, 50, 20, 5], [0.0, 5.0], [0.0, 30.5319, -0.0517]),
    ([34, 412, 1093, 478, 41], [0.0, 5.0], [6.7537, 5.7024, 2.5091]),
    ([210, 2400, 5100, 2290, 180], [-3.0, 1.0], [-2.9011, 2.6438, -4.1791]),
    ([0, 3, 10, 22, 15], [0.0, 10.0], [186.2464, 55.2882, 1.4180]),
    ([12, 9, 4, 1, 0], [0.0, 10.0], [-249.2997, 95.9152, -0.7589]),
    ([0, 0, 7, 3, 0], [0.0, 20.0], [52.5116, 50.8608, 0.5584]),
    ([1, 2, 3, 2, 2], [-5.0, 5.0], [34.8601, 143.7623, 0.0728]),
    ([3, 41, 96, 172, 188], [100.0, 200.0], [191.3121, 19.8525, 41.1502]),
    ([1520, 14210, 30111, 14480, 1579], [0.0, 2.0], [1.0889, 1.1149, 0.5492]),
];

#[test]
fn the_figures_agree_with_fastchess() {
    for (counts, [elo0, elo1], theirs) in FASTCHESS {
        let pairs = Pentanomial(counts);
        let ours =
            [pairs.elo().unwrap(), pairs.elo_error().unwrap(), Sprt { elo0, elo1 }.llr(pairs)];
        let agree = ours.iter().zip(theirs).all(|(ours, theirs)| (ours - theirs).abs() < 0.001);
        assert!(agree, "{counts:?}: {ours:?}, not {theirs:?}");
    }
}

#[test]
fn the_test_decides_at_its_bounds() {
    let verdicts =
        FASTCHESS.map(|(counts, [elo0, elo1], _)| Sprt { elo0, elo1 }.verdict(Pentanomial(counts)));
    assert_eq!(verdicts, [None, None, Some("H0"), None, None, None, None, Some("H1"), None]);
    assert!((Sprt::bound() - 2.9444).abs() < 0.0001);
}

#[test]
fn an_unknown_or_infinite_figure_is_none() {
    for counts in [[0; 5], [0, 0, 0, 0, 4], [4, 0, 0, 0, 0]] {
        assert_eq!((Pentanomial(counts).elo(), Pentanomial(counts).elo_error()), (None, None));
        assert!(Sprt { elo0: 0.0, elo1: 5.0 }.llr(Pentanomial(counts)).abs() < 0.1);
    }
    let wide = Pentanomial([0, 0, 1, 0, 3]);
    assert!(wide.elo().is_some() && wide.elo_error().is_none());
}
