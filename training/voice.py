"""python -m training.voice --speech DIR: train the network of voicecaller/hearing/voice.py."""

import argparse
import time
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn.functional import avg_pool1d, binary_cross_entropy_with_logits, max_pool1d
from torch.nn.utils import fuse_conv_bn_eval

from training import mixtures
from voicecaller.hearing.voice import DILATIONS, FRAMES, SUSTAINED, WEIGHTS

BATCH = 32
WIDTHS = (FRAMES + 1, 16, 24, 32, 64, 64, 64, 64, 64)
KERNELS = ((3, 5), (3, 3), (3, 3), (1, 8), (3, 1), (3, 1), (3, 1), (3, 1))  # Blocks and bands.


class Network(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = nn.ModuleList(map(_layer, WIDTHS, WIDTHS[1:], KERNELS, DILATIONS))
        self.last = nn.Conv2d(WIDTHS[-1], 1, 1)

    def forward(self, given):
        hidden = given.permute(0, 3, 1, 2)
        for layer in self.layers:
            found = layer(hidden).relu()
            hidden = hidden + found if found.shape == hidden.shape else found
        return self.last(hidden).flatten(1)

    def save(self, path):
        """Each layer's weights and biases in turn, with its normalisation folded in."""
        layers = [*(fuse_conv_bn_eval(*layer) for layer in self.eval().layers), self.last]
        np.savez(path, *(p.detach().half().numpy() for each in layers for p in each.parameters()))
        self.train()


def _layer(given, made, kernel, dilation):
    times, bands = kernel
    padding = dilation * (times // 2), bands % 2 * (bands // 2)
    convolution = nn.Conv2d(given, made, kernel, (1, 2 if bands > 1 else 1), padding, (dilation, 1))
    return nn.Sequential(convolution, nn.BatchNorm2d(made))


def losses(network, given, speaking):
    """Of each block, but for those at the edge of a word, and of each whole sound."""
    log_odds = network(given)
    scores = avg_pool1d(log_odds, SUSTAINED, 1).amax(dim=1)
    edges = max_pool1d(speaking, 5, 1, 2) + max_pool1d(-speaking, 5, 1, 2)
    by_block = binary_cross_entropy_with_logits(log_odds, speaking, 1 - edges)
    spoken = (speaking.sum(dim=1) >= SUSTAINED).float()
    return torch.stack([by_block, binary_cross_entropy_with_logits(scores, spoken)])


def train(pools, seed, steps, out):
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    rng, network = np.random.default_rng([seed, 1]), Network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, steps, pct_start=0.05)
    recent = torch.zeros(2)
    for step in range(1, steps + 1):
        loss = losses(network, *map(torch.from_numpy, mixtures.batch(pools, rng, BATCH)))
        optimiser.zero_grad()
        loss.sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimiser.step()
        schedule.step()
        recent += loss.detach()
        if step % 250 == 0 or step == steps:
            print(f"{step}: losses {recent / 250}, {time.process_time():.0f} s", flush=True)
            recent.zero_()
            network.save(out)


def main():
    parser = argparse.ArgumentParser(prog="python -m training.voice")
    parser.add_argument("--speech", type=Path, required=True, help="see docs/measurements.md")
    parser.add_argument("--voices", type=int, default=6000, help="how many clips to mix from")
    parser.add_argument("--steps", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    pools = mixtures.pools(args.speech, args.seed, args.voices)
    train(pools, args.seed, args.steps, args.out)


if __name__ == "__main__":
    main()
