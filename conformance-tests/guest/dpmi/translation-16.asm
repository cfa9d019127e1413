%define CLIENT_BITS 16
%include "client.inc"
%include "translation.inc"
