package dev.earmark.model;

import dev.earmark.hmm.Hmm;
import java.util.List;
import java.util.Map;

/**
 * A model for people to read.
 *
 * @param kind such as "GMM-HMM"
 * @param summary its kind and size in a few words
 * @param facts its sizes and features, by name
 * @param scoreMeaning a sentence on how to read its scores
 * @param costMeaning what the costs of its {@link Provenance} measure
 * @param hmms the HMMs that it is made of, if any
 * @param transitionScores {@code [from][to]} over its labels; no rows if it has none
 */
public record ModelDescription(
    String kind,
    String summary,
    Map<String, Object> facts,
    String scoreMeaning,
    String costMeaning,
    List<Hmm> hmms,
    double[][] transitionScores) {}
