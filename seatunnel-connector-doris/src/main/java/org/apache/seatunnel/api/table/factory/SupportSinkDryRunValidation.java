package org.apache.seatunnel.api.table.factory;

/**
 * Our declaration of the interface that SeaTunnel 3 calls for {@code --dry-run connect}. It is
 * packaged because 2.3.x, which lacks it, could not load the factory otherwise. SeaTunnel 3 loads
 * this package parent-first, and so uses its own.
 */
public interface SupportSinkDryRunValidation {
  /** Throws if a job could not load the context's table. Changes nothing. */
  void validateConnectionForDryRun(TableSinkFactoryContext context) throws Exception;
}
