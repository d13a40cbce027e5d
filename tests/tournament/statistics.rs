//! Elo, its interval and the SPRT ratio, against fastchess.

use kachel::internals::tournament::stats::ratings::GameCounts;
use kachel::internals::tournament::stats::{EloModel, Multinomial, Pentanomial, Sprt};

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

fn sprt([elo0, elo1]: [f64; 2], model: EloModel) -> Sprt {
    Sprt { elo0, elo1, alpha: 0.05, beta: 0.05, model }
}

fn pairs(counts: [u32; 5]) -> Multinomial {
    Pentanomial(counts).into()
}

#[track_caller]
fn assert_near(ours: &[f64], theirs: &[f64]) {
    let agree = ours.iter().zip(theirs).all(|(ours, theirs)| (ours - theirs).abs() < 0.001);
    assert!(agree && ours.len() == theirs.len(), "{ours:?}, not {theirs:?}");
}

#[test]
fn the_figures_agree_with_fastchess() {
    for (counts, hypotheses, theirs) in FASTCHESS {
        let (pairs, sprt) = (pairs(counts), sprt(hypotheses, EloModel::Logistic));
        assert_near(&[pairs.elo().unwrap(), pairs.elo_error().unwrap(), sprt.llr(&pairs)], &theirs);
    }
}

/// The table has fastchess's figures for random results, in pairs and in single games.
#[test]
fn los_and_every_model_agree_with_fastchess() {
    for row in include_str!("statistics.tsv").lines().skip(1) {
        let numbers =
            |text: &str| text.split(' ').map(|n| n.parse().unwrap()).collect::<Vec<f64>>();
        let [counts, hypotheses, theirs] = &row.split('\t').map(numbers).collect::<Vec<_>>()[..]
        else {
            panic!("{row}")
        };
        let sample = match counts.iter().map(|&count| count as u32).collect::<Vec<_>>()[..] {
            [losses, draws, wins] => GameCounts { wins, losses, draws }.into(),
            ref five => pairs(five.try_into().unwrap()),
        };
        let (elo, error) = sample.normalized_elo();
        let models = [EloModel::Logistic, EloModel::Normalized, EloModel::Bayesian];
        let llrs = models.map(|model| sprt([hypotheses[0], hypotheses[1]], model).llr(&sample));
        let ours = [elo, error, sample.los() * 100.0, llrs[0], llrs[1], llrs[2]];
        let digits =
            |figures: &[f64]| figures.iter().map(|n| format!("{n:.2}")).collect::<Vec<_>>();
        assert_eq!(digits(&ours[..theirs.len()]), digits(theirs), "{row}");
    }
}

#[test]
fn the_test_decides_at_its_bounds() {
    let verdict =
        |(counts, hypotheses, _)| sprt(hypotheses, EloModel::Logistic).verdict(&pairs(counts));
    assert_eq!(
        FASTCHESS.map(verdict),
        [None, None, Some("H0"), None, None, None, None, Some("H1"), None]
    );
    let bold = Sprt { alpha: 0.1, beta: 0.01, ..sprt([0.0, 5.0], EloModel::Logistic) };
    assert_near(&bold.bounds(), &[-4.4998, 2.2925]);
    assert_eq!(bold.verdict(&pairs(FASTCHESS[1].0)), Some("H1"));
}

#[test]
fn an_unknown_or_infinite_figure_is_none() {
    for counts in [[0; 5], [0, 0, 0, 0, 4], [4, 0, 0, 0, 0]] {
        assert_eq!((pairs(counts).elo(), pairs(counts).elo_error()), (None, None));
        assert!(sprt([0.0, 5.0], EloModel::Logistic).llr(&pairs(counts)).abs() < 0.1);
        assert!(sprt([0.0, 5.0], EloModel::Normalized).llr(&pairs(counts)).abs() < 0.1);
    }
    for counts in [[0, 0, 1, 0, 3], [0, 0, 1, 0, 0], [0, 0, 0, 7, 0]] {
        assert!(pairs(counts).elo().is_some() && pairs(counts).elo_error().is_none());
    }
}

#[test]
fn an_interval_stays_finite_near_a_perfect_score() {
    // 93% of 50 games. The upper end of the score's interval is above 100%.
    let error = pairs([0, 1, 1, 2, 21]).elo_error().unwrap();
    assert!((150.0..250.0).contains(&error), "{error}");
}
