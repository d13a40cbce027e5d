//! The mean of networks with a common ancestor. What they have learned alike stays, and what each has
//! learned by heart fades.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use kachel::Variant;
use kachel::internals::eval::nnue::Network;

use crate::contestant::read_network;

#[derive(clap::Args)]
pub struct AverageArgs {
    #[arg(required = true, num_args = 2..)]
    networks: Vec<PathBuf>,
    #[arg(long, default_value_t)]
    variant: Variant,
    /// The network file to write
    #[arg(long)]
    out: PathBuf,
}

pub fn run(args: &AverageArgs) -> Result<()> {
    let networks = args.networks.iter().map(|path| read_network(path, args.variant));
    super::write_whole(&args.out, &mean(&networks.collect::<Result<Vec<_>>>()?)?.to_bytes())
}

fn mean(networks: &[Network]) -> Result<Network> {
    let shape = networks[0].shape();
    ensure!(
        networks.iter().all(|network| network.shape() == shape),
        "the networks differ in shape"
    );
    let (mut weights, mut biases) = (vec![0; shape.rows() * shape.neurons], [0; _]);
    for network in networks {
        let own = (0..shape.rows()).flat_map(|row| network.weights(row));
        weights.iter_mut().zip(own).for_each(|(sum, weight)| *sum += i64::from(weight));
        biases =
            std::array::from_fn(|output| biases[output] + i64::from(network.output_biases[output]));
    }
    let mean = |sum: i64| (sum as f64 / networks.len() as f64).round_ties_even();
    let weights: Vec<_> = weights.into_iter().map(|sum| mean(sum) as i16).collect();
    Ok(Network::new(shape, &weights, biases.map(|sum| mean(sum) as i32)))
}

#[cfg(test)]
mod tests {
    use kachel::internals::eval::nnue::Shape;

    use super::*;

    fn uniform(neurons: usize, weight: i16, bias: i32) -> Network {
        let shape = Shape { neurons, ..Shape::plain(Variant::Chess) };
        Network::new(shape, &vec![weight; shape.rows() * neurons], [bias; 8])
    }

    #[test]
    fn weights_and_biases_are_averaged_if_the_shapes_agree() {
        let networks = [uniform(256, -300, 100_000), uniform(256, 100, -2), uniform(512, 0, 0)];
        assert!(mean(&networks[..2]).unwrap() == uniform(256, -100, 49_999));
        assert!(mean(&networks).is_err());
    }
}
