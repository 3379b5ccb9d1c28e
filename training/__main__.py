"""Makes the reader's model from drawn scenes. `make model` runs it."""

from pathlib import Path

import click
import cv2
import numpy as np
import torch

from dealer_assist.vision.reader import SHIPPED_MODEL
from training.decks import draw_decks
from training.fit_finder import fit_finder
from training.fit_namer import fit_namer
from training.fonts import TRAINED, load_fonts
from training.scenes import draw_scene

SEED = 1
DECKS, SCENES, FINDER_STEPS, NAMER_STEPS = 3000, 26_000, 6000, 9500


@click.command()
@click.argument("fonts_folder", type=click.Path(file_okay=False, path_type=Path))
def main(fonts_folder: Path) -> None:
    """Replace the shipped model. Fonts that FONTS_FOLDER lacks are fetched into it."""
    # Sums split over threads come out in varying order, and the model would differ from run to run.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(SEED)
    rng = np.random.default_rng(SEED)
    fonts = load_fonts(fonts_folder, TRAINED)
    click.echo(f"Drawing {SCENES:,} scenes")
    decks = draw_decks(rng, fonts, DECKS, made_up_suits=0.8)
    scenes = [draw_scene(rng, fonts, decks) for _ in range(SCENES)]
    click.echo("Training the finder")
    fit_finder(rng, scenes, FINDER_STEPS, SHIPPED_MODEL)
    click.echo("Training the namer")
    fit_namer(rng, scenes, NAMER_STEPS, SHIPPED_MODEL)


if __name__ == "__main__":
    main()
