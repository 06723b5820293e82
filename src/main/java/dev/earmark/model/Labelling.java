package dev.earmark.model;

import dev.earmark.label.Segment;
import java.io.Serializable;
import java.util.List;

/** One labelling of a whole input. Its segments have no confidence of their own. */
public record Labelling(double logProbability, List<Segment> segments) implements Serializable {}
