%define CLIENT_BITS 32
%include "client.inc"
%include "descriptors.inc"
