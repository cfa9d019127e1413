/** Runs IR: any operation as it stands, and the common ones from a packed form. */
package mode13.cpu.interpreter;
