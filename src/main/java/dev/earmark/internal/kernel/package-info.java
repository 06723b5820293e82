/**
 * The hot loops. Each public class holds a plain twin and hands large work to a Vector API twin.
 *
 * <p>Twins give the same bits: lanes hold independent results, and every sum runs in a fixed order.
 * So the choice between them, the vector width and the thread count never show in a result.
 *
 * <p>A matrix is an array of rows. A vector twin may read and write a row up to {@link
 * dev.earmark.internal.kernel.Rows#padded}, so rows come from {@link
 * dev.earmark.internal.kernel.Rows}.
 */
@NullMarked
package dev.earmark.internal.kernel;

import org.jspecify.annotations.NullMarked;
