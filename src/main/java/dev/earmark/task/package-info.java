/**
 * The library's front door: {@link dev.earmark.task.Earmark} fits, loads and saves models. The
 * other classes here give full control over fitting and evaluating, and over where the work runs.
 */
@NullMarked
package dev.earmark.task;

import org.jspecify.annotations.NullMarked;
