"""Ways to spoil a recording, and simulated machines. Samples are floats at 16 kHz."""

import subprocess

import numpy as np
from scipy import signal

RATE = 16000


def rms(x):
    return np.sqrt(np.mean(x**2))


def mixed(x, other, decibels):
    """x with another sound so many decibels below it."""
    other = np.resize(other, len(x))
    return x + other * rms(x) / rms(other) * 10 ** (-decibels / 20)


def filtered(x, edges, kind, order=8):
    return signal.sosfilt(signal.butter(order, edges, kind, fs=RATE, output="sos"), x)


def coloured(random, count, slope):
    spectrum = np.fft.rfft(random.normal(size=count))
    return np.fft.irfft(spectrum / np.maximum(np.fft.rfftfreq(count, 1 / RATE), 20) ** slope, count)


def sine(x, hertz):
    return np.sin(2 * np.pi * hertz * np.arange(len(x)) / RATE)


def piped(x, *commands):
    data = (x / max(1, 1.5 * np.abs(x).max())).astype("<f4").tobytes()
    for command in commands:
        data = subprocess.run(command.split(), input=data, capture_output=True, check=True).stdout
    return np.frombuffer(data, "<f4").astype(float)


def sox(x, effect):
    return piped(x, f"sox -R -t f32 -r {RATE} -c 1 - -t f32 -r {RATE} - {effect}")


def coded(x, codec):
    raw = f"-f f32le -ar {RATE} -ac 1"
    container = " ".join(codec.split()[-2:])
    return piped(x, f"ffmpeg {raw} -i - {codec} -", f"ffmpeg {container} -i - {raw} -")


def gaps(x, random, seconds, per_second, fill):
    y, size = x.copy(), int(seconds * RATE)
    for at in random.integers(size, len(x) - size, max(2, int(per_second * len(x) / RATE))):
        y[at : at + size] = fill(y, at, size)
    return y


def reverberant(x, random, seconds):
    time = np.arange(int(seconds * RATE)) / RATE
    tail = random.normal(size=len(time)) * 10 ** (-3 * time / seconds)
    return signal.fftconvolve(x, tail / np.linalg.norm(tail))[: len(x)]


def clicks(x, random):
    y = x.copy()
    at = random.integers(0, len(x), 4 * len(x) // RATE)
    y[at] = random.choice([-0.9, 0.9], len(at))
    return y


def hum(x, random, decibels):
    mains = random.choice([50, 60])
    return mixed(x, sum(sine(x, mains * k) / k for k in (1, 2, 3)), decibels)


def crushed(x, bits):
    step = np.abs(x).max() / 2 ** (bits - 1)
    return np.round(x / step) * step


def burst(x, random):
    y, at = x.copy(), random.integers(0, len(x) - RATE)
    y[at : at + RATE] += 3 * rms(x) * random.normal(size=RATE)
    return y


def loudness(x, size):
    return np.array([rms(x[at : at + size]) for at in range(0, len(x), size)])


def compressed(x):
    level = np.sqrt(signal.filtfilt([0.005], [1, -0.995], x**2).clip(0))
    return 0.1 * x / (level + 0.01 * rms(x))


# Each takes the samples, a generator, and a function that gives a "music", "speech" or "noise" recording.
NAMED = {
    "clipped": lambda x, r, other: np.clip(x * 8 / np.abs(x).max(), -1, 1),
    "silent": lambda x, r, other: r.integers(-1, 2, len(x)) / 32768,
    "hum": lambda x, r, other: hum(x, r, 6),
    "telephone": lambda x, r, other: filtered(x, [300, 3400], "bandpass"),
    "music": lambda x, r, other: other("music")[: len(x)],
    "double-speed": lambda x, r, other: signal.resample_poly(x, 1, 2),
}
CHOSEN_ON = {
    "white-noise": lambda x, r, other: mixed(x, r.normal(size=len(x)), 10),
    "reverberation": lambda x, r, other: reverberant(x, r, 1.0),
    "dropouts": lambda x, r, other: gaps(x, r, 0.1, 1, lambda y, at, n: 0),
    "clicks": lambda x, r, other: clicks(x, r),
    "bit-crushing": lambda x, r, other: crushed(x, 4),
    "reversed": lambda x, r, other: x[::-1],
    "half-speed": lambda x, r, other: signal.resample_poly(x, 2, 1)[: len(x)],
    "muffled": lambda x, r, other: filtered(x, 1000, "lowpass", 2),
    "two-talkers": lambda x, r, other: mixed(x, other("speech"), 0),
    "tone": lambda x, r, other: mixed(x, sine(x, r.uniform(500, 5000)), 15),
    "gain-pumping": lambda x, r, other: x * (1 + 0.9 * sine(x, r.uniform(3, 8))),
    "offset": lambda x, r, other: x / 2 + 0.2,
    "echo": lambda x, r, other: x + 0.7 * np.pad(x, (RATE // 4, 0))[: len(x)],
    "low-bit-rate": lambda x, r, other: coded(x, "-b:a 8k -f mp3"),
    "music-behind": lambda x, r, other: mixed(x, other("music"), 3),
    "stutter": lambda x, r, other: gaps(x, r, 0.2, 1, lambda y, at, n: np.resize(y[at - 512 : at], n)),
    "pink-noise": lambda x, r, other: mixed(x, coloured(r, len(x), 0.5), 5),
    "rumble": lambda x, r, other: mixed(x, filtered(r.normal(size=len(x)), 120, "lowpass", 4), -5),
    "outdoors": lambda x, r, other: mixed(x, other("noise"), 3),
    "babble": lambda x, r, other: mixed(x, sum(np.resize(other("speech"), len(x)) for _ in range(6)), 3),
    "packet-loss": lambda x, r, other: gaps(x, r, 0.02, 4, lambda y, at, n: 0),
    "pitch-up": lambda x, r, other: sox(x, "pitch 900"),
    "fast-tempo": lambda x, r, other: sox(x, "tempo 1.8"),
    "tinny": lambda x, r, other: filtered(x, 1000, "highpass", 4),
    "overdrive": lambda x, r, other: np.tanh(x * 20 / np.abs(x).max()) / 2,
    "aliasing": lambda x, r, other: np.repeat(x[::4], 4),
    "ring-modulation": lambda x, r, other: x * sine(x, 700),
    "noise-burst": lambda x, r, other: burst(x, r),
    "compression": lambda x, r, other: compressed(x),
    "hall": lambda x, r, other: sox(x, "reverb 95 50 100"),
    "second-half-lost": lambda x, r, other: x * (np.arange(len(x)) < len(x) // 2),
    "notch": lambda x, r, other: filtered(x, [1000, 2500], "bandstop", 4),
}
# No measure was designed or weighted for these.
HELD_OUT = {
    "gsm": lambda x, r, other: coded(x, "-ar 8000 -c:a libgsm -f gsm"),
    "wrong-rate": lambda x, r, other: signal.resample_poly(x, 160, 441),
    "comb-filter": lambda x, r, other: signal.lfilter([1], [1] + [0] * 79 + [-0.9], x),
    "crackle": lambda x, r, other: mixed(x, r.normal(size=len(x)) * (r.random(len(x)) < 0.002), 12),
    "beeps": lambda x, r, other: mixed(x, sine(x, 1400) * (sine(x, 1) > 0.8), 0),
    "noise-gate": lambda x, r, other: x * np.repeat(loudness(x, 160) > rms(x), 160)[: len(x)],
    "rectified": lambda x, r, other: np.maximum(x, 0),
    "wrap-around": lambda x, r, other: (x * 4 / np.abs(x).max() + 1) % 2 - 1,
    "buzz": lambda x, r, other: mixed(x, signal.sawtooth(2 * np.pi * 60 * np.arange(len(x)) / RATE), 10),
    "shuffled": lambda x, r, other: r.permutation(x[: len(x) // 800 * 800].reshape(-1, 800)).ravel(),
    "swapped-bytes": lambda x, r, other: (x * 32767).astype(np.int16).byteswap() / 32768,
    "only-noise": lambda x, r, other: other("noise")[: len(x)],
}

MACHINE_FAULTS = ["bearing", "imbalance", "slow", "whine", "rattle", "friction", "wobble"]


def machine(design, random, fault=None, seconds=4):
    """A motor with harmonics and resonances fixed by `design`, whose speed, load and room noise vary."""
    own = np.random.default_rng(design)
    count = seconds * RATE
    time = np.arange(count) / RATE
    hertz = own.uniform(22, 70) * (1 + 0.01 * random.normal()) * (0.93 if fault == "slow" else 1)
    phase = 2 * np.pi * hertz * time
    weights = own.lognormal(0, 1, 40) / np.arange(1, 41) ** 0.7 * random.lognormal(0, 0.12, 40)
    weights[:2] *= 2.5 if fault == "imbalance" else 1
    x = sum(w * np.sin((k + 1) * phase + random.uniform(0, 7)) for k, w in enumerate(weights))
    flow = coloured(random, count, 0.5)
    for centre in own.uniform(300, 6000, 4):
        flow = flow + 2 * signal.lfilter(*signal.iirpeak(centre, 6, RATE), flow)
    x = mixed(x, flow, random.normal(0, 0.7))
    if fault in ("bearing", "rattle"):
        hits = np.zeros(count)
        regular = np.arange(0, count, RATE / hertz / 3.6).astype(int)
        hits[regular if fault == "bearing" else random.integers(0, count, 6 * seconds)] = 1
        x = mixed(x, signal.lfilter(*signal.iirpeak(own.uniform(2000, 6000), 12, RATE), hits), 18)
    elif fault == "whine":
        x = mixed(x, sine(x, own.uniform(1500, 6000)), 22)
    elif fault == "friction":
        x = mixed(x, filtered(random.normal(size=count), [3000, 7000], "bandpass", 2), 15)
    elif fault == "wobble":
        x = x * (1 + 0.2 * sine(x, own.uniform(2, 9)))
    x = mixed(x, coloured(random, count, random.uniform(0.4, 1)), random.uniform(10, 20))
    return 0.05 * x / rms(x) * random.lognormal(0, 0.3)
