use std::num::NonZeroUsize;

use kachel::internals::board::cpu::AnyCpu;
use kachel::internals::eval::nnue::network::CENTIPAWNS;
use kachel::internals::eval::nnue::{Accumulators, FeatureSet, Network};
use kachel::internals::games::Rules;
use kachel::internals::record::opening::random_opening;

use super::*;
use crate::material::Material;
use crate::training::data::Label;
use crate::training::target::sigmoid;

const SMALL: Shape = Shape::plain(Variant::Chess);
const LARGE: Shape =
    Shape { neurons: 512, king_buckets: 8, features: FeatureSet::Castling, is_fine: true, ..SMALL };

const SCHEDULE: Schedule = Schedule {
    huber_delta: 0.2,
    epochs: NonZeroUsize::MIN,
    learning_rate: 0.02,
    weight_decay: 0.0,
    decay_to_zero: false,
    freeze_outputs: false,
    self_distillation: 0.0,
    epsilon: 0.002,
    batch: NonZeroUsize::new(300).unwrap(),
};

fn positions() -> Vec<Chess> {
    let mut random = StdRng::seed_from_u64(1);
    (0..300).map(|_| random_opening(&mut random)).collect()
}

fn scores(network: Network) -> Vec<i32> {
    let mut accumulators = Accumulators::new(network.into());
    positions().iter().map(|it| accumulators.judge(AnyCpu::best(), it, 0).unwrap()).collect()
}

#[test]
fn a_grown_network_judges_as_it_did() {
    let mut random = StdRng::seed_from_u64(2);
    for shape in [SMALL, Shape { features: FeatureSet::Threats, ..SMALL }] {
        let (small, mut grown) =
            (Weights::random(shape, &mut random).quantised(), Weights::random(LARGE, &mut random));
        grown.take_over(&small).unwrap();
        assert!(Weights::random(shape, &mut random).take_over(&grown.quantised()).is_err());
        assert_eq!(scores(grown.quantised()), scores(small));
    }
}

#[test]
fn what_the_trainer_learns_is_what_the_engine_then_sees() {
    let points = |centipawns: i32| sigmoid(centipawns as f32 / CENTIPAWNS as f32);
    let label =
        |position: &Chess| Label { score: 0, half_points: 1, target: points(position.balance()) };
    let samples: Vec<_> = positions().iter().map(|it| BoardSample::new(it, label(it))).collect();
    let shape = Shape { neurons: 256, ..LARGE };
    let mut trainer =
        Trainer::new(Weights::random(shape, &mut StdRng::seed_from_u64(3)), &SCHEDULE);
    let losses: Vec<_> = (0..30).map(|_| trainer.pass(&samples, Some(30))).collect();
    assert!(losses[29] < losses[0] / 2.0, "{losses:?}");

    let judged = scores(trainer.model.weights().quantised()).into_iter().zip(positions());
    let loss: f32 = judged.map(|(score, it)| (points(score) - label(&it).target).powi(2)).sum();
    assert!(f64::from(loss) / 300.0 < losses[0] / 2.0, "{loss} against {losses:?}");
}

#[test]
fn an_input_that_is_never_seen_fades_only_if_weights_decay_to_zero() {
    let label = Label { score: 0, half_points: 1, target: 0.5 };
    let samples: Vec<_> = positions().iter().map(|it| BoardSample::new(it, label)).collect();
    // Chess has no gap, so neither these inputs nor their factors ever learn.
    let (shape, unseen) = (Shape::plain(Variant::SlidingGap), 12 * 64);
    let left_after_a_step = |decay_to_zero| {
        let mut weights = Weights::random(shape, &mut StdRng::seed_from_u64(4));
        weights.rows[unseen].fill(1.0);
        let schedule = Schedule { decay_to_zero, weight_decay: 10.0, ..SCHEDULE };
        let mut trainer = Trainer { steps: 100, ..Trainer::new(weights, &schedule) };
        trainer.pass(&samples, Some(1_000_000));
        (100.0 * trainer.model.weights().rows[unseen][0]).round() as i32
    };
    assert_eq!([false, true].map(left_after_a_step), [100, 80]);
}

#[test]
fn frozen_outputs_stay_while_the_inputs_learn() {
    let label = Label { score: 0, half_points: 2, target: 1.0 };
    let samples: Vec<_> = positions().iter().map(|it| BoardSample::new(it, label)).collect();
    let changes = |freeze_outputs| {
        let weights = Weights::random(SMALL, &mut StdRng::seed_from_u64(5));
        let (before, schedule) = (weights.quantised(), Schedule { freeze_outputs, ..SCHEDULE });
        let mut trainer = Trainer { steps: 100, ..Trainer::new(weights, &schedule) };
        trainer.pass(&samples, Some(1_000_000));
        let after = trainer.model.weights().quantised();
        [0..SMALL.inputs(), SMALL.output_row(0)..SMALL.rows()]
            .map(|mut rows| rows.any(|row| before.weights(row).ne(after.weights(row))))
    };
    assert_eq!([false, true].map(changes), [[true, true], [true, false]]);
}

#[test]
fn only_outputs_that_were_trained_can_be_frozen() {
    let (schedule, folder) = (Schedule { freeze_outputs: true, ..SCHEDULE }, tempfile::tempdir());
    assert!(schedule.check(true).is_ok() && schedule.check(false).is_err());
    let folder = folder.unwrap();
    let [from, out] = ["from.nnue", "out.nnue"].map(|name| folder.path().join(name));
    let small = Weights::random(SMALL, &mut StdRng::seed_from_u64(7)).quantised();
    std::fs::write(&from, small.to_bytes()).unwrap();
    let allows = |neurons| grow(&from, Shape { neurons, ..SMALL }, &schedule, &out).is_ok();
    assert_eq!([256, 512].map(allows), [true, false]);
}

#[test]
fn self_distillation_keeps_its_share_of_the_old_prediction() {
    let label = Label { score: 0, half_points: 2, target: 0.7 };
    let samples: Vec<_> = positions().iter().map(|it| BoardSample::new(it, label)).collect();
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("new.nnue");
    let mean_points = |network| {
        let points = scores(network).into_iter().map(|it| sigmoid(it as f32 / CENTIPAWNS as f32));
        points.sum::<f32>() / 300.0
    };
    for self_distillation in [0.7, 0.0] {
        let mut random = StdRng::seed_from_u64(6);
        let weights = Weights::random(SMALL, &mut random);
        let before = mean_points(weights.quantised());
        let [epochs, batch] = [4, 10].map(|number| NonZeroUsize::new(number).unwrap());
        let schedule =
            Schedule { self_distillation, epochs, batch, learning_rate: 0.002, ..SCHEDULE };
        let samples = Samples { training: samples.clone(), validation: samples.clone() };
        Trainer::new(weights, &schedule).run(samples, &out, random).unwrap();
        let after = mean_points(read_network(&out, Variant::Chess).unwrap());
        let gone = (after - before) / (label.target - before);
        assert!((gone + self_distillation - 1.0).abs() < 0.1, "{gone} at {self_distillation}");
    }
}

#[test]
fn new_inputs_are_fitted_alone() {
    let label = Label { score: 0, half_points: 2, target: 1.0 };
    let mut samples: Vec<_> = positions().iter().map(|it| BoardSample::new(it, label)).collect();
    let mut random = StdRng::seed_from_u64(8);
    let weights = Weights::random(Shape { features: FeatureSet::Castling, ..SMALL }, &mut random);
    let (shape, before) = (weights.shape, weights.quantised());
    assert_eq!(weights.first_new_input(), Some(SMALL.inputs()));

    let batch = NonZeroUsize::new(10).unwrap();
    let schedule = Schedule { self_distillation: 0.7, batch, ..SCHEDULE };
    let mut trainer = Trainer::new(weights, &schedule);
    trainer.fit_new_inputs(&mut samples, &mut random);
    let after = trainer.model.weights().quantised();
    let changes = [0..SMALL.inputs(), SMALL.inputs()..shape.inputs()]
        .map(|mut rows| rows.any(|row| before.weights(row).ne(after.weights(row))));
    assert_eq!(changes, [false, true]);
}

#[test]
fn a_sample_keeps_the_rights_to_castle() {
    let label = Label { score: 0, half_points: 1, target: 0.5 };
    let inputs = ["KQkq", "KQk", "Qkq", "-"].map(|rights| {
        let position = Chess::from_fen(&format!("r3k2r/8/8/8/8/8/8/R3K2R w {rights} -")).unwrap();
        let mut batch = Vec::new();
        unpack(&[BoardSample::new(&position, label)], &LARGE, &mut batch);
        let first_castling = Shape { features: FeatureSet::Tactics, ..LARGE }.inputs() as u16;
        let (castling, others): (Vec<u16>, Vec<u16>) =
            batch[0].inputs[0].iter().partition(|&&input| input >= first_castling);
        (castling.len(), others)
    });
    assert_eq!(inputs.each_ref().map(|it| it.0), [12, 10, 8, 2]);
    assert!(inputs.iter().all(|it| it.1 == inputs[0].1));
}

#[test]
fn only_a_network_that_was_trained_has_an_opinion_to_keep() {
    let allows =
        |has_network| Schedule { self_distillation: 0.5, ..SCHEDULE }.check(has_network).is_ok();
    assert_eq!([true, false].map(allows), [true, false]);
}
