import base64
import resource
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

import mote

DOTS = '[[emitter]]\nrate = 60\nvelocity = [2, 0, 0]\ndraw = { type = "point" }\n'


def decode(path: Path | mote.Video, width: int, height: int) -> NDArray[np.uint8]:
    command: list[Any] = ["ffmpeg", "-i", path, "-f", "rawvideo", "-pix_fmt", "rgba", "-"]
    data = subprocess.run(command, check=True, capture_output=True).stdout
    return np.frombuffer(data, np.uint8).reshape(-1, height, width, 4)


def test_an_image_is_an_array_that_saves_and_shows(tmp_path: Path) -> None:
    image = mote.scatter([[0, 0], [1, 1]], size=(16, 12), background="transparent")
    image[::-1].view(mote.Image).save(tmp_path / "new" / "flipped.png")
    assert np.array_equal(decode(tmp_path / "new" / "flipped.png", 16, 12)[0], image[::-1])
    (tmp_path / "shown.png").write_bytes(image._repr_png_() or b"")
    assert np.array_equal(decode(tmp_path / "shown.png", 16, 12)[0], image)
    assert image[0].view(mote.Image)._repr_png_() is None
    assert type(image.max()) is np.uint8
    assert type(image > 0) is np.ndarray


def test_an_effect_becomes_a_video_that_shows(tmp_path: Path) -> None:
    video = mote.render_video(
        tmp_path / "dots.webm", text=DOTS, size=(32, 16), duration=0.5, fps=10, motion_blur=2, loop=True
    )
    frames = decode(video, 32, 16)
    assert len(frames) == 5
    assert frames[0, :, 16:, 0].max() > 50
    assert base64.b64encode(video.path.read_bytes()).decode() in (video._repr_html_() or "")


def test_arrays_become_a_video(tmp_path: Path) -> None:
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    colors = np.array([[200, 30, 30], [30, 200, 30], [30, 30, 200]], np.uint8)
    video = mote.write_video(tmp_path / "rgb.mp4", np.broadcast_to(colors[:, None, None], (3, 16, 32, 3)))
    np.testing.assert_allclose(decode(video, 32, 16)[:, 8, 16, :3], colors, atol=4)
    assert resource.getrlimit(resource.RLIMIT_NOFILE) == limits


def test_a_failed_video_leaves_no_file(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    def growing() -> Iterator[NDArray[np.uint8]]:
        yield np.zeros((16, 16, 4), np.uint8)
        yield np.zeros((18, 16, 4), np.uint8)

    with pytest.raises(ValueError, match="frame 1 has the shape"):
        mote.write_video(tmp_path / "a.mp4", growing())
    with pytest.raises(ValueError, match="no alpha"):
        mote.write_video(tmp_path / "a.mp4", growing(), transparent=True)
    with pytest.raises(ValueError, match=r"must end in \.mp4"):
        mote.write_video(tmp_path / "a.avi", growing())
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(mote.Error, match="needs ffmpeg"):
        mote.write_video(tmp_path / "a.mp4", growing())
    assert list(tmp_path.iterdir()) == []
