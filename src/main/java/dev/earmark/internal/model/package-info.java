/** Parts of the models that their trainers and the store share. */
@NullMarked
package dev.earmark.internal.model;

import org.jspecify.annotations.NullMarked;
