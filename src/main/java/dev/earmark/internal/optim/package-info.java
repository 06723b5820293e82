/** L-BFGS, Adam and plain gradient steps. */
@NullMarked
package dev.earmark.internal.optim;

import org.jspecify.annotations.NullMarked;
