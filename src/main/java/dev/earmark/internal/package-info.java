/** Everything under this package may change in any release. Programs must not use it. */
@NullMarked
package dev.earmark.internal;

import org.jspecify.annotations.NullMarked;
