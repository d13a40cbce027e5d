//! The numbers that steer the search. They are constants, unless the feature `tune` turns them
//! into UCI options for SPSA. Margins are in centipawns, and reductions in 1024ths of a ply.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

#[cfg(feature = "tune")]
pub struct Tunable {
    pub name: &'static str,
    pub default: i32,
    pub range: std::ops::RangeInclusive<i32>,
    pub value: &'static AtomicI32,
}

macro_rules! parameters {
    ($($name:ident = $default:literal in $min:literal..=$max:literal;)+) => {
        $(
            #[inline(always)]
            pub fn $name() -> i32 {
                #[cfg(feature = "tune")]
                return values::$name.load(Relaxed);
                #[cfg(not(feature = "tune"))]
                return $default;
            }
        )+

        #[cfg(feature = "tune")]
        #[allow(non_upper_case_globals, reason = "each is named after its function")]
        mod values {
            $(pub static $name: super::AtomicI32 = super::AtomicI32::new($default);)+
        }

        #[cfg(feature = "tune")]
        pub static TUNABLES: &[Tunable] = &[$(Tunable {
            name: stringify!($name),
            default: $default,
            range: $min..=$max,
            value: &values::$name,
        }),+];
    };
}

parameters! {
    aspiration_window = 15 in 5..=40;

    reverse_futility_per_ply = 50 in 25..=130;
    reverse_futility_improving = 68 in 0..=130;
    reverse_futility_floor = 17 in 0..=60;
    razoring_per_ply = 292 in 120..=500;
    null_move_margin = 109 in 0..=300;
    null_move_margin_per_ply = 13 in 0..=40;
    null_move_surplus_per_ply = 176 in 70..=350;
    probcut_margin = 192 in 90..=330;
    probcut_improving = 50 in 0..=110;
    hindsight_margin = 65 in 20..=220;

    late_move_base = 64 in 16..=112;
    late_move_growth = 16 in 6..=28;
    futility_base = 99 in 20..=220;
    futility_per_ply = 89 in 40..=170;
    history_pruning_per_ply = 4007 in 1000..=7000;
    history_per_pruning_ply = 9439 in 3500..=18000;
    bad_noisy_futility_per_ply = 110 in 40..=300;
    quiet_exchange_per_ply = 19 in 8..=55;
    noisy_exchange_per_ply = 86 in 40..=170;
    quiescence_futility = 121 in 50..=280;
    quiescence_exchange = 37 in 0..=120;

    singular_margin = 14 in 6..=36;
    shallow_singular_margin = 25 in 0..=400;
    double_extension_margin = 13 in 0..=45;
    triple_extension_margin = 98 in 25..=170;

    reduction_base = 820 in 0..=1800;
    reduction_growth = 446 in 250..=650;
    reduction_noisy = 846 in 0..=2000;
    reduction_pv = 834 in 0..=1700;
    reduction_was_pv = 660 in 0..=1700;
    reduction_cut_node = 1535 in 500..=2700;
    reduction_not_improving = 620 in 0..=1500;
    reduction_check = 899 in 0..=1800;
    reduction_noisy_table_move = 855 in 0..=1700;
    reduction_easy_cutoffs = 731 in 0..=1600;
    reduction_deep_entry = 279 in 0..=1400;
    reduction_quiet_history = 116 in 40..=220;
    reduction_noisy_history = 124 in 30..=240;
    reduction_correction = 8 in 0..=22;
    deeper_margin = 49 in 10..=100;
    shallower_margin = 10 in 0..=25;

    history_bonus_per_ply = 234 in 70..=380;
    history_bonus_cap = 1993 in 900..=3400;
    history_penalty_per_ply = 227 in 70..=450;
    history_penalty_cap = 1430 in 700..=3400;
    history_fail_low_per_ply = 98 in 0..=240;
    history_research_per_ply = 110 in 0..=300;
    history_evaluation_gain = 8 in 0..=18;
    victim_weight = 16 in 6..=28;

    correction_pawns = 39 in 10..=90;
    correction_pieces = 32 in 10..=90;
    correction_moves = 46 in 0..=90;

    time_horizon = 22 in 14..=36;
    time_increment_share = 80 in 40..=95;
    time_effort_base = 190 in 150..=260;
    time_effort_slope = 140 in 90..=190;
}
