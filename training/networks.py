"""The two networks, and the loop that trains either."""

import time
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from dealer_assist.rules.cards import SUITS
from dealer_assist.vision.indices import PATCH_HEIGHT, PATCH_WIDTH
from dealer_assist.vision.namer import FIRST_SUIT

_FEATURES = 192


class Block(nn.Module):
    """A 3 x 3 convolution. Its weights are kept as a matrix, which the Muon optimiser needs."""

    def __init__(self, inputs: int, outputs: int, stride: int = 1) -> None:
        super().__init__()
        self.matrix = nn.Parameter(torch.randn(outputs, 9 * inputs) / (9 * inputs) ** 0.5)
        self.norm = nn.BatchNorm2d(outputs)
        self.shape, self.stride = (outputs, 3, 3, inputs), stride

    def forward(self, x: Tensor) -> Tensor:
        weights = self.matrix.view(self.shape).permute(0, 3, 1, 2)
        return self.norm(functional.conv2d(x, weights, None, self.stride, 1)).relu_()


class FinderNetwork(nn.Module):
    """For each cell: a score, the offset to an index's middle, and its arrow, in pixels."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(Block(3, 16, 2), Block(16, 32, 2), Block(32, 32))
        self.down = Block(32, 64, 2)
        self.coarse = nn.ModuleList(Block(64, 64) for _ in range(3))
        self.up = nn.Conv2d(64, 32, 1)
        self.head = nn.Sequential(Block(32, 32), nn.Conv2d(32, 5, 1))
        nn.init.constant_(self.head[1].bias[:1], -4)

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        # In logarithms, ink differs from paper by the same amount in any light.
        fine = self.fine(torch.log(pixels.permute(0, 3, 1, 2).float() / 128 + 0.1))
        coarse = self.down(fine)
        for block in self.coarse:
            coarse = coarse + block(coarse)
        answer = self.head(fine + functional.interpolate(self.up(coarse), scale_factor=2)).float()
        return answer[:, :1], answer[:, 1:] * 8


class Peaks(nn.Module):
    """The finder as it ships, with a score only where a cell beats its neighbours."""

    def __init__(self, finder: FinderNetwork) -> None:
        super().__init__()
        self.finder = finder

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        scores, shapes = self.finder(pixels)
        return scores.sigmoid() * (scores == functional.max_pool2d(scores, 3, 1, 1)), shapes


class Features(nn.Module):
    """The namer, less its last layer."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            *(Block(3, 32, 2), Block(32, 32)),
            *(Block(32, 64, 2), Block(64, 64)),
            *(Block(64, 96, 2), Block(96, 96)),
            nn.Flatten(),
            nn.Linear(96 * (PATCH_WIDTH // 8) * (PATCH_HEIGHT // 8), _FEATURES, bias=False),
            nn.BatchNorm1d(_FEATURES),
            nn.ReLU(),
        )

    def forward(self, pixels: Tensor) -> Tensor:
        x = pixels.permute(0, 3, 1, 2).float()
        # The middle holds the index; the rim may be felt, or the black beyond the picture.
        middle = x[:, :, 10:-10, 12:-12]
        mean = middle.mean((1, 2, 3), keepdim=True)
        spread = (middle - mean).abs().mean((1, 2, 3), keepdim=True)
        return self.layers(((x - mean) / (spread + 2)).clamp(-6, 6))


def namer_network() -> nn.Sequential:
    return nn.Sequential(Features(), nn.Linear(_FEATURES, FIRST_SUIT + len(SUITS)))


def train(
    network: nn.Module,
    batches: Iterator[tuple[Tensor, ...]],
    loss_of: Callable[..., Tensor],
    steps: int,
) -> None:
    """A batch is pixels and then whatever `loss_of` takes after the network's answer."""
    named = dict(network.named_parameters())
    matrices = [named.pop(name) for name in list(named) if name.endswith("matrix")]
    optimisers = (
        torch.optim.Muon(matrices, lr=0.012, weight_decay=0.03),
        torch.optim.AdamW(named.values(), lr=0.002, weight_decay=0.02),
    )

    def pace(step: int) -> float:
        return min((step + 1) / 50, 1.3 * (1 - step / steps), 1)

    schedules = [torch.optim.lr_scheduler.LambdaLR(each, pace) for each in optimisers]
    started, losses = time.process_time(), []
    for step, (pixels, *truth) in zip(range(1, steps + 1), batches, strict=False):
        with torch.autocast("cpu", torch.bfloat16):
            answer = network(pixels)
        loss = loss_of(answer, *truth)
        network.zero_grad()
        loss.backward()
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            schedule.step()
        losses.append(loss.item())
        if step % max(1, steps // 20) == 0:
            spent = time.process_time() - started
            print(
                f"  {step}/{steps}: loss {sum(losses) / len(losses):.4f}, {spent:.0f} s", flush=True
            )
            losses.clear()
    network.eval()


def export(network: nn.Module, file: Path, height: int, width: int, free: dict[int, str]) -> None:
    """`free` names the axes of the pixels whose length may vary."""
    example = torch.zeros(2, height, width, 3, dtype=torch.uint8)
    # The older exporter is deprecated, but it needs no further package.
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network.eval(),
            (example,),
            file,
            input_names=["pixels"],
            dynamic_axes={"pixels": free},
            opset_version=17,
            dynamo=False,
        )
