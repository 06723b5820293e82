package dev.earmark.hmm;

import dev.earmark.gmm.Floors;

/** Fitted HMMs, the floors that they were held to, and how the fit went. */
public record Fit(HmmSet hmms, Floors floors, Training training) {}
