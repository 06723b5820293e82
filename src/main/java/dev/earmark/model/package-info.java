/**
 * What a user saves and applies: a front end with HMMs or a CRF, and how it was made. A model turns
 * recordings and frame matrices into scores, classes and segments.
 */
@NullMarked
package dev.earmark.model;

import org.jspecify.annotations.NullMarked;
