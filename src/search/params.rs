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
    aspiration_window = 16 in 5..=40;

    reverse_futility_per_ply = 59 in 25..=130;
    reverse_futility_improving = 55 in 0..=130;
    reverse_futility_floor = 27 in 0..=60;
    reverse_futility_correction = 56 in 0..=110;
    reverse_futility_history = 24 in 0..=60;
    razoring_per_ply = 265 in 120..=500;
    null_move_margin = 75 in 0..=300;
    null_move_margin_per_ply = 15 in 0..=40;
    null_move_improving = 40 in 0..=100;
    null_move_surplus_per_ply = 190 in 70..=350;
    probcut_margin = 172 in 90..=330;
    probcut_improving = 50 in 0..=110;
    probcut_table_margin = 245 in 140..=420;
    hindsight_margin = 65 in 20..=220;

    late_move_base = 50 in 16..=112;
    late_move_growth = 9 in 4..=18;
    late_move_improving = 3 in 0..=10;
    late_move_cut_node = 4 in 0..=10;
    late_move_deficit = 30 in 10..=120;
    late_move_deficit_per_ply = 8 in 0..=20;
    futility_base = 72 in 20..=220;
    futility_per_ply = 69 in 40..=170;
    history_per_pruning_ply = 9439 in 3500..=18000;
    bad_noisy_futility_per_ply = 125 in 40..=300;
    quiet_exchange_per_ply = 18 in 8..=55;
    noisy_exchange_per_ply = 122 in 60..=200;
    quiescence_futility = 140 in 50..=280;
    quiescence_exchange = 37 in 0..=120;

    singular_margin = 14 in 6..=36;
    shallow_singular_margin = 25 in 0..=400;
    double_extension_margin = 13 in 0..=45;
    triple_extension_margin = 98 in 25..=170;

    reduction_base = 1150 in 0..=1800;
    reduction_growth = 490 in 250..=650;
    reduction_noisy = 846 in 0..=2000;
    reduction_bad_noisy = 1100 in 0..=2000;
    reduction_highest_prior = 375 in 0..=1000;
    reduction_prior_shortfall = 71 in 0..=180;
    reduction_deficit = 5 in 0..=12;
    reduction_pv = 834 in 0..=1700;
    reduction_was_pv = 420 in 0..=1700;
    reduction_cut_node = 1320 in 500..=2700;
    reduction_not_improving = 620 in 0..=1500;
    reduction_check = 899 in 0..=1800;
    reduction_noisy_table_move = 855 in 0..=1700;
    reduction_easy_cutoffs = 731 in 0..=1600;
    reduction_deep_entry = 279 in 0..=1400;
    reduction_quiet_history = 103 in 40..=220;
    reduction_noisy_history = 100 in 30..=240;
    reduction_correction = 9 in 0..=22;
    deeper_margin = 53 in 10..=100;
    shallower_margin = 10 in 0..=25;

    history_bonus_per_ply = 234 in 70..=380;
    history_bonus_cap = 2150 in 900..=3400;
    history_bonus_lead = 60 in 20..=150;
    history_penalty_per_ply = 227 in 70..=450;
    history_penalty_cap = 1430 in 700..=3400;
    history_penalty_sharing = 12 in 0..=18;
    history_fail_low_per_ply = 148 in 0..=240;
    history_research_per_ply = 85 in 0..=300;
    history_evaluation_gain = 7 in 0..=18;
    victim_weight = 15 in 6..=28;

    correction_pawns = 27 in 10..=90;
    correction_pieces = 32 in 10..=90;
    correction_moves = 50 in 0..=90;
    correction_last_move = 28 in 0..=70;

    time_horizon = 24 in 18..=40;
    time_increment_share = 80 in 40..=95;
    time_effort_base = 186 in 140..=240;
    time_effort_slope = 140 in 90..=190;
}
