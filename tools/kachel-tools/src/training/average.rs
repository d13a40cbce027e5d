//! The mean of networks with a common ancestor. What they have learned alike stays, and what each has
//! learned by heart fades.

use std::path::PathBuf;

use anyhow::Result;

use crate::contestant::read_network;

/// A network file ends with this many bytes of 32-bit biases. All before them is 16-bit weights.
const BIAS_BYTES: usize = 64;

#[derive(clap::Args)]
pub struct AverageArgs {
    #[arg(required = true, num_args = 2..)]
    networks: Vec<PathBuf>,
    /// The network file to write
    #[arg(long)]
    out: PathBuf,
}

pub fn run(args: &AverageArgs) -> Result<()> {
    let files = args.networks.iter().map(|path| Ok(read_network(path)?.to_vec()));
    super::write_whole(&args.out, &mean_file(&files.collect::<Result<Vec<_>>>()?))
}

fn mean_file(files: &[Vec<u8>]) -> Vec<u8> {
    let mean = |number: &dyn Fn(&[u8]) -> f64| {
        (files.iter().map(|file| number(file)).sum::<f64>() / files.len() as f64).round_ties_even()
    };
    let (len, mut bytes) = (files[0].len(), Vec::new());
    for index in 0..(len - BIAS_BYTES) / 2 {
        let weight = mean(&|file| i16::from_le_bytes(file.as_chunks().0[index]).into());
        bytes.extend((weight as i16).to_le_bytes());
    }
    for index in (len - BIAS_BYTES) / 4..len / 4 {
        let bias = mean(&|file| i32::from_le_bytes(file.as_chunks().0[index]).into());
        bytes.extend((bias as i32).to_le_bytes());
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_and_biases_are_averaged_at_their_own_widths() {
        let file = |weight: i16, bias: i32| {
            [weight.to_le_bytes().repeat(4), bias.to_le_bytes().repeat(BIAS_BYTES / 4)].concat()
        };
        assert_eq!(mean_file(&[file(-300, 100_000), file(100, -2)]), file(-100, 49_999));
    }
}
