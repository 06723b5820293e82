package dev.earmark.internal.hmm;

import dev.earmark.hmm.HmmSet;
import dev.earmark.internal.gmm.Floors;

/** Fitted HMMs, the floors that they were held to, and how the fit went. */
public record Fit(HmmSet hmms, Floors floors, Training training) {}
