/** What the jobs share with the engines and the command line. */
@NullMarked
package dev.earmark.internal.task;

import org.jspecify.annotations.NullMarked;
