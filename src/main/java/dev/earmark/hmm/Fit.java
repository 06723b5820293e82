package dev.earmark.hmm;

/** Fitted HMMs, the variance floor that they were held to, and how the fit went. */
public record Fit(HmmSet hmms, double varianceFloor, Training training) {}
