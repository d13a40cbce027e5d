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

    reverse_futility_per_ply = 45 in 25..=130;
    reverse_futility_growth = 3 in 0..=10;
    reverse_futility_cut_node = 20 in 0..=60;
    reverse_futility_improving = 70 in 0..=130;
    reverse_futility_floor = 34 in 0..=60;
    reverse_futility_correction = 90 in 0..=160;
    reverse_futility_history = 24 in 0..=60;
    razoring_per_ply = 200 in 120..=500;
    null_move_margin = 150 in 0..=300;
    null_move_margin_per_ply = 15 in 0..=40;
    null_move_improving = 40 in 0..=100;
    null_move_surplus_per_ply = 190 in 70..=350;
    probcut_margin = 215 in 90..=330;
    probcut_improving = 50 in 0..=110;
    hindsight_margin = 50 in 20..=220;

    late_move_base = 50 in 16..=112;
    late_move_growth = 9 in 4..=18;
    late_move_improving = 3 in 0..=10;
    late_move_cut_node = 4 in 0..=10;
    late_move_history = 12 in 0..=24;
    late_move_deficit = 30 in 10..=120;
    late_move_deficit_per_ply = 8 in 0..=20;
    history_pruning_per_ply = 2500 in 1000..=6000;
    futility_base = 42 in 0..=160;
    futility_per_ply = 78 in 40..=170;
    futility_history_per_ply = 5200 in 2500..=12000;
    futility_prior_shortfall = 100 in 0..=200;
    futility_highest_prior = 600 in 0..=1400;
    bad_noisy_futility_per_ply = 100 in 40..=300;
    quiet_exchange_per_ply = 18 in 8..=55;
    noisy_exchange_per_ply = 122 in 60..=200;
    quiescence_futility = 115 in 50..=280;
    quiescence_exchange = 37 in 0..=120;

    singular_margin = 14 in 6..=36;
    double_extension_margin = 13 in 0..=45;
    triple_extension_margin = 115 in 25..=170;

    reduction_base = 850 in 0..=1800;
    reduction_growth = 465 in 250..=650;
    reduction_noisy = 1650 in 0..=2600;
    reduction_bad_noisy = 1100 in 0..=2000;
    reduction_highest_prior = 375 in 0..=1000;
    reduction_prior_shortfall = 71 in 0..=180;
    reduction_deficit = 4 in 0..=12;
    reduction_pv = 1300 in 0..=2200;
    reduction_was_pv = 420 in 0..=1700;
    reduction_cut_node = 1950 in 500..=2700;
    reduction_not_improving = 620 in 0..=1500;
    reduction_check = 899 in 0..=1800;
    reduction_noisy_table_move = 1150 in 0..=1700;
    reduction_easy_cutoffs = 550 in 0..=1600;
    reduction_deep_entry = 1100 in 0..=2000;
    reduction_quiet_history = 103 in 40..=220;
    reduction_noisy_history = 135 in 30..=240;
    reduction_correction = 15 in 0..=30;
    deeper_margin = 40 in 10..=100;

    history_bonus_per_ply = 200 in 70..=380;
    history_bonus_cap = 1600 in 900..=3400;
    history_bonus_lead = 60 in 20..=150;
    history_penalty_per_ply = 340 in 70..=600;
    history_penalty_cap = 1750 in 700..=3400;
    history_penalty_sharing = 8 in 0..=18;
    history_fail_low_per_ply = 148 in 0..=240;
    history_research_per_ply = 85 in 0..=300;
    history_evaluation_gain = 11 in 0..=18;
    history_shared_gravity = 50 in 0..=100;
    prior_weight = 20 in 8..=40;
    victim_weight = 10 in 4..=24;

    correction_pawns = 32 in 10..=90;
    correction_pieces = 40 in 10..=90;
    correction_moves = 80 in 0..=130;
    correction_last_move = 38 in 0..=70;

    time_horizon = 24 in 18..=40;
    time_increment_share = 80 in 40..=95;
    time_effort_base = 218 in 150..=280;
    time_effort_slope = 180 in 100..=240;
}
